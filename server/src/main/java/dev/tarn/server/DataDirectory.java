package dev.tarn.server;

import dev.tarn.model.errors.GeneralError;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;

/** A data directory, held against other servers until this process ends, however it ends. */
record DataDirectory(Path path, FileLock lock) {
  static DataDirectory take(Path asked) {
    if (asked.toAbsolutePath().toString().contains(";")) {
      // The metastore's URL separates its settings by semicolons, and has no way to quote one.
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "The data directory's path cannot hold a semicolon: " + asked);
    }
    try {
      if (!Files.isDirectory(asked)) {
        Files.createDirectories(asked);
        Files.setPosixFilePermissions(asked, PosixFilePermissions.fromString("rwx------"));
      }
      Path path = asked.toRealPath();
      FileChannel channel =
          FileChannel.open(
              path.resolve("server.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      FileLock lock = channel.tryLock();
      if (lock == null) {
        channel.close();
        throw GeneralError.IO_ERROR.with(
            "Another server is using the data directory %s. Stop it, or choose another with --data-dir."
                .formatted(path));
      }
      return new DataDirectory(path, lock);
    } catch (IOException e) {
      throw GeneralError.IO_ERROR.with("Cannot use " + asked + " as the data directory: " + e, e);
    }
  }
}
