package dev.tarn.policies.governance;

import java.util.List;
import java.util.stream.Stream;

/** What a policy does, and to which tables and columns. */
public record PolicyTerms(PolicyBody body, TagCondition when, List<ColumnMatch> matches) {
  public PolicyTerms {
    matches = List.copyOf(matches);
  }

  /** Each has_tag and has_tag_value, on the table or on its columns. */
  public Stream<TagCondition> tests() {
    return Stream.concat(Stream.of(when), matches.stream().map(ColumnMatch::condition))
        .flatMap(TagCondition::tests);
  }

  public List<String> tagKeys() {
    return tests().map(test -> test.arguments().get(0)).distinct().toList();
  }
}
