package dev.tarn.sql.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tarn.model.names.SchemaName;
import dev.tarn.sql.testing.TestEngine;
import dev.tarn.sql.testing.TestSession;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** One engine for a class of tests, and for each test a catalog and two users of its own. */
abstract class AccessFixture {
  static final AtomicReference<Instant> NOW = new AtomicReference<>();
  private static final AtomicInteger TESTS = new AtomicInteger();
  static TestEngine engine;

  TestSession admin;
  TestSession ann;
  TestSession bob;
  private String suffix;

  @BeforeAll
  static void start(@TempDir Path folder) {
    NOW.set(Instant.now());
    InstantSource time = NOW::get;
    engine = new TestEngine(folder, time.withZone(ZoneOffset.UTC));
  }

  @AfterAll
  static void stop() {
    engine.close();
  }

  /** Ann may use the schema {@code c#.s}, which holds the table {@code t}. Bob may do nothing. */
  @BeforeEach
  void fill() {
    suffix = String.valueOf(TESTS.incrementAndGet());
    admin = engine.session(SchemaName.DEFAULT);
    run(
        admin,
        "CREATE CATALOG c#",
        "CREATE SCHEMA c#.s",
        "USE c#.s",
        "CREATE TABLE t AS SELECT 7 AS n");
    ann = engine.sessionAs(own("ann#"), admin.session().schema());
    bob = engine.sessionAs(own("bob#"));
  }

  /** The text with this test's number in place of each {@code #}. */
  String own(String text) {
    return text.replace("#", suffix);
  }

  void run(TestSession session, String... statements) {
    Arrays.stream(statements).map(this::own).forEach(session::run);
  }

  void gives(TestSession session, String sql, String... lines) {
    assertThat(session.lines(own(sql)))
        .as(sql)
        .isEqualTo(Arrays.stream(lines).map(this::own).toList());
  }

  String fails(TestSession session, String sql, String... parts) {
    Throwable failure = catchThrowable(() -> run(session, sql));
    assertThat(failure).as(sql).isNotNull();
    Arrays.stream(parts)
        .forEach(part -> assertThat(failure).as(sql).hasMessageContaining(own(part)));
    return failure.getMessage();
  }

  String refused(TestSession session, String sql, String cause) {
    return fails(session, sql, "INSUFFICIENT_PERMISSIONS", cause);
  }
}
