package dev.tarn.operations.load;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tarn.model.errors.TarnException;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.operations.executor.FileSql;
import dev.tarn.operations.executor.Query;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads JSON files that hold objects, one after another or in an array. */
final class JsonFiles implements TextRows {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final List<SourceFile> files;
  private final List<String> keys = new ArrayList<>();

  private JsonFiles(List<SourceFile> files) {
    this.files = files;
  }

  static Query read(OperationContext context, List<SourceFile> files, ReadOptions options) {
    if (!options.encoding().equals(StandardCharsets.UTF_8)) {
      throw options.invalid(ReadOption.ENCODING, "'UTF-8' for JSON");
    }
    JsonFiles json = new JsonFiles(files);
    JsonNode structure = json.structure(context);
    StructType found = JsonValues.fields(structure);
    FileScan.checkWidth(files.get(0), found.size());
    json.keys.addAll(found.names());
    JsonValues values = new JsonValues(options);
    StructType schema = options.schema();
    List<TextColumn> columns = new ArrayList<>();
    for (String name : (schema == null ? found : schema).names()) {
      int position = found.indexOf(name);
      columns.add(
          position < 0
              ? values.column(name, "CAST(NULL AS VARCHAR)", JSON.nullNode())
              : values.column(
                  name,
                  options.withoutNullValue("t" + position),
                  structure.get(json.keys.get(position))));
    }
    TextTyping typing = new TextTyping(context.execution(), json);
    typing.settle(columns);
    return typing.query(columns);
  }

  /** An object with every key of every record, and the executor's name for each value's kind. */
  private JsonNode structure(OperationContext context) {
    Query query =
        new Query(
            ("SELECT CAST(json_group_structure(json) AS VARCHAR) AS c0,"
                    + " CAST(min(file) FILTER (WHERE NOT starts_with(ltrim(json), '{')) AS VARCHAR) AS c1 FROM (%s)")
                .formatted(objects(IntStream.range(0, files.size()).boxed().toList())),
            StructType.of(
                new Field("structure", Primitive.STRING), new Field("stray", Primitive.STRING)));
    List<@Nullable Object> row;
    try {
      row = context.execution().fetch(query).get(0);
    } catch (TarnException refused) {
      // The executor counts records, not lines, so find the fault again.
      for (int file = 0; file < files.size(); file++) {
        context.cancellation().check();
        line(file, Long.MAX_VALUE);
      }
      throw refused;
    }
    if (row.get(1) instanceof String stray) {
      line(Integer.parseInt(stray), Long.MAX_VALUE);
    }
    try {
      JsonNode structure = JSON.readTree(String.valueOf(row.get(0)));
      if (!structure.isObject() || structure.isEmpty()) {
        throw LoadError.UNABLE_TO_INFER_SCHEMA.with(files.get(0) + " holds no object with a key.");
      }
      return structure;
    } catch (JsonProcessingException e) {
      throw files.get(0).unreadable(e);
    }
  }

  @Override
  public String sql() {
    return cells(IntStream.range(0, files.size()).boxed().toList());
  }

  @Override
  public String sql(int file) {
    return cells(List.of(file));
  }

  @Override
  public SourceFile file(int file) {
    return files.get(file);
  }

  /** Fails at anything before that record that is not a JSON object. */
  @Override
  public long line(int file, long record) {
    SourceFile source = files.get(file);
    try (JsonParser parser = JSON.createParser(source.open())) {
      boolean inArray = parser.nextToken() == JsonToken.START_ARRAY;
      JsonToken token = inArray ? parser.nextToken() : parser.currentToken();
      for (long seen = 1; token != null; seen++, token = parser.nextToken()) {
        JsonLocation start = parser.currentTokenLocation();
        if (inArray && token == JsonToken.END_ARRAY) {
          if (parser.nextToken() != null) {
            throw malformed(source, parser.currentTokenLocation(), "more follows the array");
          }
        } else if (token != JsonToken.START_OBJECT) {
          throw malformed(source, start, "a record must be a JSON object");
        } else if (seen == record) {
          return start.getLineNr();
        } else {
          skip(parser, source, start);
        }
      }
      return parser.currentLocation().getLineNr();
    } catch (JsonProcessingException e) {
      throw malformed(source, e.getLocation(), reason(e));
    } catch (IOException e) {
      throw source.unreadable(e);
    }
  }

  private static void skip(JsonParser parser, SourceFile source, JsonLocation start)
      throws IOException {
    try {
      parser.skipChildren();
    } catch (JsonProcessingException e) {
      // A record that is cut short is noticed only in the one after it.
      JsonLocation at = parser.currentLocation();
      throw at.getLineNr() == start.getLineNr()
          ? malformed(source, at, reason(e))
          : malformed(
              source,
              start,
              "the record that starts here breaks in line " + at.getLineNr() + ": " + reason(e));
    }
  }

  private static String reason(JsonProcessingException failure) {
    return failure
        .getOriginalMessage()
        .replaceFirst("(?s) \\((start marker|for \\w+ starting).*", "");
  }

  private static TarnException malformed(SourceFile file, JsonLocation place, String problem) {
    return file.badLine(
        place.getLineNr(), ", column " + place.getColumnNr() + ": " + problem + ".");
  }

  private String cells(List<Integer> places) {
    String cells =
        IntStream.range(0, keys.size())
            .mapToObj(i -> "cells[" + (i + 1) + "] AS t" + i)
            .collect(Collectors.joining(", "));
    String pointers = keys.stream().map(JsonValues::pointer).collect(Collectors.joining(", "));
    return "SELECT %s, file FROM (SELECT json_extract_string(json, [%s]) AS cells, file FROM (%s))"
        .formatted(cells, pointers, objects(places));
  }

  private String objects(List<Integer> places) {
    Map<String, List<Integer>> byCompression =
        places.stream().collect(Collectors.groupingBy(place -> file(place).compressionSql()));
    StringJoiner union = new StringJoiner(" UNION ALL ");
    byCompression.forEach(
        (compression, group) ->
            union.add(
                ("SELECT json, %s FROM read_json_objects(%s, format = 'auto', %s,"
                        + " hive_partitioning = false)")
                    .formatted(
                        FileScan.fileColumn(group),
                        FileSql.paths(group.stream().map(place -> file(place).path()).toList()),
                        compression)));
    return union.toString();
  }
}
