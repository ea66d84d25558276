package dev.tarn.storage.log;

import dev.tarn.storage.actions.Action;
import dev.tarn.storage.actions.ActionWriter;
import dev.tarn.storage.actions.DataFile;
import dev.tarn.storage.actions.DeletionVector;
import dev.tarn.storage.files.Deleter;
import dev.tarn.storage.files.DurableFiles;
import dev.tarn.storage.json.LogJson;
import dev.tarn.storage.kernel.DeltaKernel;
import dev.tarn.storage.schema.TableProperties;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Writes a state as a classic Parquet checkpoint, which every protocol allows. */
public record CheckpointWriter(LogFolder log) {
  public void write(TableState state, Instant now) {
    state.protocol().requireWritable();
    write(state, tombstones(state, now), false);
  }

  /** Takes the place of any checkpoint of the same name. */
  void writeWithoutRemovals(TableState state) {
    write(state, List.of(), true);
  }

  Path fileOf(long version) {
    return log.path().resolve(LogFolder.padded(version) + ".checkpoint.parquet");
  }

  private void write(TableState state, Collection<Action> tombstones, boolean replaces) {
    List<Action> others = new ArrayList<>();
    others.add(new Action.SetProtocol(state.protocol()));
    others.add(new Action.SetMetadata(state.metadata()));
    others.addAll(state.appVersions().values());
    state.domains().forEach((name, json) -> others.add(new Action.SetDomain(name, json, false)));
    others.addAll(tombstones);
    Stream<Action> adds = state.files().stream().map(file -> new Action.AddFile(file, false));

    Path file = fileOf(state.version());
    Path staged = DurableFiles.stagingName(file);
    try {
      DeltaKernel.writeParquet(
          staged,
          CheckpointSchema.WRITTEN,
          Stream.concat(others.stream(), adds).map(ActionWriter::write).iterator());
      DurableFiles.sync(staged);
      if (replaces) {
        Files.move(staged, file, StandardCopyOption.ATOMIC_MOVE);
      } else {
        Files.createLink(file, staged);
      }
      DurableFiles.sync(log.path());
      if (log.listing().checkpoints().higherKey(state.version()) == null) {
        point(state, others.size() + state.files().size(), Files.size(file));
      }
    } catch (FileAlreadyExistsException another) {
      return;
    } catch (IOException e) {
      throw DurableFiles.failure("write", file, e);
    } finally {
      new Deleter(log.table()).delete(staged);
    }
  }

  private void point(TableState state, long actions, long bytes) throws IOException {
    String json =
        LogJson.write(
            LogJson.object()
                .put("version", state.version())
                .put("size", actions)
                .put("sizeInBytes", bytes)
                .put("numOfAddFiles", state.files().size()));
    DurableFiles.replace(
        log.path().resolve("_last_checkpoint"), json.getBytes(StandardCharsets.UTF_8));
  }

  /** The removals that VACUUM still has to respect, but not those of files that came back. */
  private Collection<Action> tombstones(TableState state, Instant now) {
    long cutoff = now.minus(TableProperties.deletedFileRetention(state.metadata())).toEpochMilli();
    Map<List<String>, Action> tombstones = new LinkedHashMap<>();
    Set<String> keys = new HashSet<>();
    new LogReader(log)
        .readRemovals(
            state.version(),
            remove -> {
              if (remove.deletionTimestamp() >= cutoff) {
                keys.add(remove.file().key());
                tombstones.put(
                    identity(remove.file()),
                    new Action.RemoveFile(
                        remove.file(), remove.deletionTimestamp(), false, remove.described()));
              }
            });
    state.files().find(keys).values().forEach(live -> tombstones.remove(identity(live)));
    return tombstones.values();
  }

  private static List<String> identity(DataFile file) {
    return List.of(file.key(), DeletionVector.idOf(file.deletionVector()));
  }
}
