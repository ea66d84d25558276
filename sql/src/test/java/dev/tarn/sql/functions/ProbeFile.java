package dev.tarn.sql.functions;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A file of probes with the answers that Spark gave. Its lines are:
 *
 * <ul>
 *   <li>{@code @name TYPE = a; b; c}: a set of values;
 *   <li>{@code zone ID}: the session's time zone from here on;
 *   <li>an expression, tried on every combination of the sets that it names, after {@code agg} if
 *       it aggregates them and {@code ~} if its doubles are approximate;
 *   <li>{@code --> …}: Spark's answer to the expression above;
 *   <li>{@code # …}: a comment.
 * </ul>
 */
public record ProbeFile(Path path, List<String> lines, NavigableMap<Integer, Probe> probes) {
  private static final String ANSWER = "--> ";
  private static final Pattern SET = Pattern.compile("@(\\w+) ([A-Z]\\S+) = (.*)");
  private static final Pattern PROBE = Pattern.compile("(agg )?(~ )?(.+)");

  /** Every file in the {@code sql} module at this path. */
  public static List<ProbeFile> all(Path module) {
    try (Stream<Path> files = Files.list(module.resolve("src/test/resources/functions"))) {
      List<ProbeFile> all = new ArrayList<>();
      for (Path file : files.sorted().toList()) {
        all.add(parse(file, Files.readAllLines(file)));
      }
      return all;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Where an engine departs from the recorded answers. */
  public List<String> differences(Probe.Engine engine) {
    List<String> differences = new ArrayList<>();
    probes.forEach(
        (line, probe) ->
            differences.addAll(probe.differences(recorded(line).orElse("(not recorded)"), engine)));
    return differences;
  }

  /** Writes the engine's answer under each probe that has none. */
  public void record(Probe.Engine engine) throws IOException {
    List<String> completed = new ArrayList<>(lines);
    probes
        .descendingMap()
        .forEach(
            (line, probe) -> {
              if (recorded(line).isEmpty()) {
                completed.add(line + 1, ANSWER + probe.answer(engine));
              }
            });
    Files.write(path, completed);
  }

  private Optional<String> recorded(int line) {
    return lines.stream()
        .skip(line + 1L)
        .limit(1)
        .filter(next -> next.startsWith(ANSWER))
        .map(next -> next.substring(ANSWER.length()))
        .findFirst();
  }

  private static ProbeFile parse(Path path, List<String> lines) {
    Map<String, List<String>> sets = new HashMap<>();
    NavigableMap<Integer, Probe> probes = new TreeMap<>();
    String zone = "UTC";
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      Matcher set = SET.matcher(line);
      Matcher probe = PROBE.matcher(line);
      if (set.matches()) {
        sets.put(
            set.group(1),
            Stream.of(set.group(3).split("; "))
                .map(value -> "CAST(" + value + " AS " + set.group(2) + ")")
                .toList());
      } else if (line.startsWith("zone ")) {
        zone = line.substring("zone ".length());
      } else if (!line.startsWith("#") && !line.startsWith(ANSWER) && probe.matches()) {
        List<List<String>> used = new ArrayList<>();
        String expression =
            Pattern.compile("@(\\w+)")
                .matcher(probe.group(3))
                .replaceAll(
                    name -> {
                      used.add(Objects.requireNonNull(sets.get(name.group(1)), line));
                      return "p" + (used.size() - 1);
                    });
        probes.put(
            i,
            new Probe(
                expression,
                combinations(used),
                zone,
                probe.group(1) != null,
                probe.group(2) != null));
      }
    }
    return new ProbeFile(path, lines, probes);
  }

  private static List<List<String>> combinations(List<List<String>> sets) {
    List<List<String>> rows = List.of(List.of());
    for (List<String> set : sets) {
      rows =
          rows.stream()
              .flatMap(
                  row ->
                      set.stream()
                          .map(value -> Stream.concat(row.stream(), Stream.of(value)).toList()))
              .toList();
    }
    return rows;
  }
}
