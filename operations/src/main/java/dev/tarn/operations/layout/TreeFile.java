package dev.tarn.operations.layout;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.model.types.DataType;
import dev.tarn.policies.layout.Boundary;
import dev.tarn.policies.layout.CutTree;
import dev.tarn.policies.layout.Generation;
import dev.tarn.storage.files.DurableFiles;
import dev.tarn.storage.json.LogJson;
import dev.tarn.storage.schema.LogValues;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;

/**
 * Keeps the tree of a table's largest generation, by which large writes route their rows. No answer
 * depends on it: if it is missing, damaged or stale, the tree is recovered from the log.
 */
final class TreeFile {
  private static final System.Logger LOG = System.getLogger(TreeFile.class.getName());
  private static final int VERSION = 1;

  private final Path file;
  private final LayoutKeys keys;

  TreeFile(Path table, LayoutKeys keys) {
    this.file = in(table);
    this.keys = keys;
  }

  static Path in(Path table) {
    return table.resolve("_tarn").resolve("layout.json");
  }

  CutTree treeOf(Generation generation) {
    if (Files.exists(file)) {
      try {
        JsonNode stored = LogJson.parse(Files.readString(file));
        if (stored.path("version").asInt() == VERSION
            && stored.path("generation").asText().equals(generation.id())
            && LogJson.texts(stored.path("keys")).equals(keyNames())) {
          return read(stored.required("tree"));
        }
      } catch (IOException | RuntimeException e) {
        LOG.log(System.Logger.Level.WARNING, "Rebuilding the unreadable " + file, e);
      }
    }
    CutTree recovered = generation.tree(keys.paths());
    save(generation.id(), recovered);
    return recovered;
  }

  void save(String generation, CutTree tree) {
    ObjectNode stored = LogJson.object().put("version", VERSION).put("generation", generation);
    keyNames().forEach(stored.putArray("keys")::add);
    stored.set("tree", write(tree));
    try {
      DurableFiles.replace(file, LogJson.write(stored).getBytes(StandardCharsets.UTF_8));
    } catch (IOException e) {
      LOG.log(System.Logger.Level.WARNING, "Could not keep the tree in " + file, e);
    }
  }

  private List<String> keyNames() {
    return keys.keys().stream().map(key -> key.physicalName() + " " + key.type()).toList();
  }

  private static ObjectNode write(CutTree tree) {
    ObjectNode node = LogJson.object();
    if (tree instanceof CutTree.Cut cut) {
      Boundary boundary = cut.boundary();
      node.put("key", boundary.key())
          .put("value", Objects.toString(boundary.value(), null))
          .put("valueGoesLeft", boundary.valueGoesLeft());
    } else if (tree instanceof CutTree.Spread spread) {
      node.put("leftShare", spread.leftShare());
    }
    if (tree instanceof CutTree.Fork fork) {
      node.set("left", write(fork.left()));
      node.set("right", write(fork.right()));
    }
    return node;
  }

  private CutTree read(JsonNode node) {
    if (node.isEmpty()) {
      return CutTree.BOX;
    }
    CutTree left = read(node.required("left"));
    CutTree right = read(node.required("right"));
    if (node.has("leftShare")) {
      return new CutTree.Spread(node.get("leftShare").asDouble(), left, right);
    }
    int key = node.required("key").asInt();
    DataType type = keys.keys().get(key).type();
    String text = LogJson.text(node, "value");
    Object value = text == null ? null : LogValues.parse(text, type);
    return new CutTree.Cut(
        new Boundary(key, value, node.path("valueGoesLeft").asBoolean()), left, right);
  }
}
