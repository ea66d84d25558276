package dev.tarn.policies.governance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class GovernanceRulesTest {
  private static final TrackedColumn SSN =
      TrackedColumn.of(UUID.randomUUID(), new TrackedColumn.Named("col-1", "ssn"));

  @Test
  void aColumnIsFoundByPhysicalNameBeforeItsLogicalOne() {
    assertThat(SSN.positionsIn(List.of(named("col-2", "ssn"), named("col-1", "renamed"))))
        .containsExactly(1);
    assertThat(SSN.positionsIn(List.of(named("col-8", "id"), named("col-9", "SSN"))))
        .containsExactly(1);
    assertThat(SSN.positionsIn(List.of(named("col-8", "id")))).isEmpty();
  }

  @Test
  void aDroppedColumnIsNotTheNewOneOfItsName() {
    assertThat(SSN.asDropped().positionsIn(List.of(named("col-2", "ssn")))).isEmpty();
    assertThat(SSN.asDropped().positionsIn(List.of(named("col-1", "ssn")))).containsExactly(0);
  }

  @Test
  void eachColumnThatItMayBeCounts() {
    TrackedColumn replaced = SSN.seenAs(named("col-2", "ssn"));
    assertThat(replaced.positionsIn(List.of(named("col-1", "a"), named("col-2", "b"))))
        .containsExactly(0, 1);
  }

  @Test
  void exceptOutranksTo() {
    Audience audience = new Audience(List.of("Account Users"), List.of("HR"));
    assertThat(audience.includes(Set.of("ann"))).isTrue();
    assertThat(audience.includes(Set.of())).isTrue();
    assertThat(audience.includes(Set.of("ann", "hr"))).isFalse();
    assertThat(new Audience(List.of("sales"), List.of()).includes(Set.of("ann"))).isFalse();
  }

  @Test
  void aConditionIsCaseSensitiveAndShowsItsGrouping() {
    TagCondition either =
        TagCondition.of(
            TagCondition.Operator.OR,
            List.of(TagCondition.hasTag("a"), TagCondition.hasTagValue("b", "it's")));
    TagCondition neither = TagCondition.of(TagCondition.Operator.NOT, List.of(either));
    assertThat(neither.holdsFor(Map.of("A", "", "b", "It's"))).isTrue();
    assertThat(neither.holdsFor(Map.of("b", "it's"))).isFalse();
    assertThat(neither).hasToString("NOT (has_tag('a') OR has_tag_value('b', 'it\\'s'))");
  }

  private static TrackedColumn.Named named(String physical, String logical) {
    return new TrackedColumn.Named(physical, logical);
  }
}
