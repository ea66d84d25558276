package dev.tarn.server.jdbc;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

/** What JDBC clients may hold on the server. */
@ConfigMapping(prefix = "tarn.jdbc")
public interface JdbcSettings {
  @WithDefault("2h")
  Duration connectionIdleTimeout();

  @WithDefault("10m")
  Duration resultIdleTimeout();

  @WithDefault("5000")
  int maxConnections();

  @WithDefault("64")
  int maxResultsPerConnection();

  @WithDefault("1000")
  int maxResults();

  /** Below the number of worker threads, so that one is always free for a cancel. */
  @WithDefault("128")
  int maxRunningStatements();
}
