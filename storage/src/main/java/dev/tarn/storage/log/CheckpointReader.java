package dev.tarn.storage.log;

import dev.tarn.model.errors.TarnException;
import dev.tarn.model.types.StructType;
import dev.tarn.storage.actions.Action;
import dev.tarn.storage.actions.ActionReader;
import dev.tarn.storage.errors.StorageError;
import dev.tarn.storage.files.LogPaths;
import dev.tarn.storage.kernel.DeltaKernel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Reads classic, multi-part and V2 checkpoints. */
final class CheckpointReader {
  static final String SIDECAR_FOLDER = "_sidecars";

  private CheckpointReader() {}

  static List<Path> sidecars(LogFolder log, Checkpoint checkpoint) {
    return readTop(log, checkpoint, CheckpointSchema.SIDECARS, action -> {});
  }

  static void read(
      LogFolder log, Checkpoint checkpoint, StructType columns, Consumer<Action> into) {
    readTop(log, checkpoint, columns, into).forEach(file -> readFile(log, file, columns, into));
  }

  private static List<Path> readTop(
      LogFolder log, Checkpoint checkpoint, StructType columns, Consumer<Action> into) {
    List<Path> sidecars = new ArrayList<>();
    for (Path part : checkpoint.parts()) {
      readFile(
          log,
          part,
          columns,
          action -> {
            if (action instanceof Action.Sidecar sidecar) {
              // Sidecars always lie in the table's own folder, whatever else their path says.
              String key = LogPaths.key(sidecar.path());
              sidecars.add(
                  log.path()
                      .resolve(SIDECAR_FOLDER)
                      .resolve(key.substring(key.lastIndexOf('/') + 1)));
            } else {
              into.accept(action);
            }
          });
    }
    return sidecars;
  }

  private static void readFile(
      LogFolder log, Path file, StructType columns, Consumer<Action> into) {
    if (file.toString().endsWith(".json")) {
      log.readLines(file, into, () -> false);
      return;
    }
    ActionReader reader = new ActionReader();
    try {
      DeltaKernel.readParquet(log.inside(file), columns, row -> reader.read(row, into));
    } catch (TarnException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      throw StorageError.DELTA_LOG_CORRUPT.with(
          "The checkpoint %s cannot be read: %s".formatted(file, e.getMessage()), e);
    }
  }
}
