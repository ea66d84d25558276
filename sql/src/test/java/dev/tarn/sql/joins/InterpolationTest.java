package dev.tarn.sql.joins;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class InterpolationTest {
  @Test
  void aShareLiesBetweenNoneAndAll() {
    assertThat(Interpolation.shareUpTo(900, 904, 909)).hasValue(0.5);
    assertThat(Interpolation.shareUpTo(900, 450, 909)).hasValue(0);
    assertThat(Interpolation.shareUpTo(900, 450, 899)).as("a file beyond its box").hasValue(0);
    assertThat(Interpolation.shareUpTo(900, 950, 909)).hasValue(1);
    assertThat(Interpolation.shareUpTo("a", "b", "c")).isEmpty();
  }
}
