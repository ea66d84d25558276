package dev.tarn.storage.files;

import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The one component that deletes a table's files. It never reaches outside the table's folders. */
public final class Deleter {
  private static final System.Logger LOG = System.getLogger(Deleter.class.getName());

  private final TableFolder table;

  public Deleter(TableFolder folder) {
    table = folder;
  }

  /**
   * Deletes a file, a link or an empty folder.
   *
   * @return whether this call made it go; a failure is logged, and left for a later VACUUM
   */
  public boolean delete(Path path) {
    Path absolute = path.toAbsolutePath().normalize();
    Path real = TableFolder.real(DurableFiles.parent(absolute)).resolve(absolute.getFileName());
    if (table.holding(real).isEmpty()) {
      return false;
    }
    try {
      return Files.deleteIfExists(real);
    } catch (DirectoryNotEmptyException inUse) {
      return false;
    } catch (IOException e) {
      LOG.log(System.Logger.Level.WARNING, "Could not delete " + real, e);
      return false;
    }
  }

  /** Deletes a folder with all in it. Links are not followed. */
  public void deleteTree(Path path) {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      try (Stream<Path> children = Files.list(path)) {
        children.toList().forEach(this::deleteTree);
      } catch (NoSuchFileException gone) {
        return;
      } catch (IOException e) {
        throw DurableFiles.failure("list", path, e);
      }
    }
    delete(path);
  }
}
