package dev.tarn.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.networknt.schema.InputFormat;
import com.networknt.schema.JsonSchema;
import com.networknt.schema.JsonSchemaFactory;
import com.networknt.schema.SpecVersion;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Holds replies against {@code api-spec/}. A member that it does not declare is a departure. */
public final class Contract {
  private static final JsonSchemaFactory SCHEMAS =
      JsonSchemaFactory.getInstance(SpecVersion.VersionFlag.V202012);
  private static final ObjectNode DOCUMENT = read();
  private static final Map<String, JsonSchema> COMPILED = new ConcurrentHashMap<>();

  private Contract() {}

  /** All the files as one document. */
  public static JsonNode document() {
    return DOCUMENT;
  }

  public static void check(String method, String path, int status, String body) {
    assertThat(departures(method, path, status, body))
        .as(
            "Departures from api-spec/ in the reply %d to %s %s: %.500s",
            status, method, path, body)
        .isEmpty();
  }

  /** Empty for a route that is not in the contract, which the server's own test would find. */
  public static List<String> departures(String method, String path, int status, String body) {
    JsonNode replies = operation(method, path.split("\\?", 2)[0]).path("responses");
    if (replies.isMissingNode()) {
      return List.of();
    }
    JsonNode reply = replies.path(Integer.toString(status));
    reply = resolved(reply.isMissingNode() && status >= 400 ? replies.path("default") : reply);
    if (reply.isMissingNode()) {
      return List.of("The status " + status + " is not declared.");
    }
    JsonNode schema = reply.path("content").path("application/json").path("schema");
    if (schema.isMissingNode()) {
      return List.of();
    }
    return COMPILED
        .computeIfAbsent(schema.toString(), text -> compile(schema))
        .validate(body, InputFormat.JSON)
        .stream()
        .map(Object::toString)
        .toList();
  }

  /** As in the server, the path with the most fixed text wins. */
  public static JsonNode operation(String method, String path) {
    String verb = method.toLowerCase(Locale.ROOT);
    return DOCUMENT
        .path("paths")
        .propertyStream()
        .filter(item -> item.getValue().has(verb))
        .filter(item -> path.matches(item.getKey().replaceAll("\\{\\w+}", "[^/]+")))
        .max(Comparator.comparing(item -> item.getKey().replaceAll("\\{\\w+}", "").length()))
        .map(item -> item.getValue().path(verb))
        .orElse(DOCUMENT.missingNode());
  }

  private static JsonSchema compile(JsonNode schema) {
    ObjectNode root = schema.deepCopy();
    ObjectNode named = DOCUMENT.at("/components/schemas").deepCopy();
    named.forEach(Contract::closeParts);
    close(root);
    root.putObject("components").set("schemas", named);
    return SCHEMAS.getSchema(root);
  }

  /** Refuses other members where a value is described whole, and not as one part of an allOf. */
  private static void close(JsonNode schema) {
    if (schema instanceof ObjectNode object) {
      JsonNode target = resolved(schema);
      if (target.has("properties") || target.has("allOf")) {
        object.put("unevaluatedProperties", false);
      }
      closeParts(schema);
    }
  }

  private static void closeParts(JsonNode schema) {
    schema.path("properties").forEach(Contract::close);
    close(schema.path("items"));
    close(schema.path("additionalProperties"));
    schema.path("allOf").forEach(Contract::closeParts);
    schema.path("oneOf").forEach(Contract::close);
    if (schema.path("nullable").asBoolean() && schema.path("type").isTextual()) {
      ArrayNode types = DOCUMENT.arrayNode().add(schema.path("type")).add("null");
      ((ObjectNode) schema).set("type", types);
    }
  }

  private static JsonNode resolved(JsonNode node) {
    return node.has("$ref") ? resolved(DOCUMENT.at(node.get("$ref").asText().substring(1))) : node;
  }

  private static ObjectNode read() {
    ObjectMapper yaml = new YAMLMapper();
    ObjectNode merged = yaml.createObjectNode();
    try (Stream<Path> files = Files.list(TarnServer.HOME.resolve("api-spec"))) {
      for (Path file : files.filter(it -> it.toString().endsWith(".yaml")).toList()) {
        yaml.readerForUpdating(merged).readValue(file.toFile());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return merged;
  }
}
