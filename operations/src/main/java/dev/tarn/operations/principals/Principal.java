package dev.tarn.operations.principals;

import java.util.List;
import java.util.stream.Stream;

/**
 * A user or a group. The two share their names, which are in lower case.
 *
 * @param groups those that it is a direct member of
 * @param createdAt in epoch milliseconds
 */
public record Principal(
    String name, Kind kind, List<String> groups, String createdBy, long createdAt) {
  public enum Kind {
    USER,
    GROUP
  }

  public Principal {
    groups = groups.stream().distinct().sorted().toList();
  }

  Principal joining(String group) {
    List<String> more = Stream.concat(groups.stream(), Stream.of(group)).toList();
    return new Principal(name, kind, more, createdBy, createdAt);
  }

  Principal leaving(String group) {
    List<String> fewer = groups.stream().filter(other -> !other.equals(group)).toList();
    return new Principal(name, kind, fewer, createdBy, createdAt);
  }
}
