package dev.tarn.sql.functions;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.model.errors.GeneralError;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A path of {@code get_json_object}.
 *
 * @param steps field names as strings, indexes as integers, and at most one {@link #EVERY}
 */
record JsonPath(List<Object> steps, boolean valid) {
  private static final Object EVERY = new Object();
  private static final Pattern STEP =
      Pattern.compile("\\G(?:\\[(\\*)]|\\[(\\d{1,9})]|\\.([^.\\[]+)|\\['([^']+)'])");
  private static final Memo<JsonPath> PATHS = new Memo<>(JsonPath::compile);

  static @Nullable String select(String json, String path) {
    JsonPath compiled = PATHS.get(path);
    return compiled.valid ? compiled.select(Json.read(json), json) : null;
  }

  private static JsonPath compile(String path) {
    List<Object> steps = new ArrayList<>();
    int end = 0;
    if (path.startsWith("$")) {
      Matcher step = STEP.matcher(path.substring(1));
      for (end = 1; step.find(); end = step.end() + 1) {
        String name = step.group(3) != null ? step.group(3) : step.group(4);
        steps.add(
            name != null ? name : step.group(1) != null ? EVERY : Integer.valueOf(step.group(2)));
      }
    }
    if (Collections.frequency(steps, EVERY) > 1 || steps.contains("*")) {
      throw GeneralError.UNSUPPORTED_FEATURE.with(
          "The JSON path '" + path + "' may have one [*] and no other wildcard.");
    }
    return new JsonPath(steps, end > 0 && end == path.length());
  }

  private @Nullable String select(JsonNode root, String json) {
    if (root.isNull()) {
      return steps.isEmpty() && json.strip().equals("null") ? "null" : null;
    }
    int wildcard = steps.indexOf(EVERY);
    JsonNode found = follow(root, wildcard < 0 ? steps : steps.subList(0, wildcard));
    if (wildcard < 0 || !found.isArray()) {
      return wildcard >= 0 || found.isMissingNode() ? null : Json.text(found);
    }
    List<JsonNode> matches = new ArrayList<>();
    found.forEach(
        element -> matches.add(follow(element, steps.subList(wildcard + 1, steps.size()))));
    matches.removeIf(JsonNode::isMissingNode);
    if (matches.isEmpty()) {
      return null;
    }
    // Spark unwraps a lone match, unless the wildcard follows an index.
    boolean afterIndex = wildcard > 0 && steps.get(wildcard - 1) instanceof Integer;
    return (matches.size() == 1 && !afterIndex
            ? matches.get(0)
            : Json.NODES.arrayNode().addAll(matches))
        .toString();
  }

  private static JsonNode follow(JsonNode start, List<Object> steps) {
    JsonNode node = start;
    for (Object step : steps) {
      node = step instanceof Integer index ? node.path(index) : node.path((String) step);
      if (node.isNull() && step instanceof String) {
        return Json.NODES.missingNode();
      }
    }
    return node;
  }
}
