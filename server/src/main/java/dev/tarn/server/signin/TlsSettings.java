package dev.tarn.server.signin;

import io.smallrye.config.ConfigMapping;
import java.nio.file.Path;
import java.util.Optional;

/** The PEM files with which the server speaks HTTPS instead of HTTP. */
@ConfigMapping(prefix = "tarn.tls")
public interface TlsSettings {
  /** The server's certificate first, and then those of its chain. */
  Optional<Path> certificate();

  Optional<Path> key();
}
