package dev.tarn.jdbc;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a JDBC URL and its properties say. */
final class ConnectionSettings {
  private static final int DEFAULT_PORT = 8080;
  private static final Set<String> URL_PROPERTIES =
      Set.of("user", "password", "ssl", "sslRootCert", "timeZone");

  /** The URL without its properties, which may hold the token. */
  final String url;

  final URI server;
  final String token;
  final ZoneId zone;

  /** The file of the only certificates to trust. */
  final @Nullable Path rootCertificates;

  /** The catalog and the schema, as far as given. */
  final List<String> path;

  private ConnectionSettings(String url, URI server, Properties properties, List<String> path)
      throws SQLException {
    this.url = url;
    this.server = server;
    zone = ZoneId.of(properties.getProperty("timeZone", ZoneId.systemDefault().getId()));
    token = token(properties);
    String roots = properties.getProperty("sslRootCert", "");
    rootCertificates = roots.isEmpty() ? null : Path.of(roots);
    this.path = path;
  }

  static ConnectionSettings parse(String url, Properties info) throws SQLException {
    String[] parts = url.split("\\?", 2);
    try {
      Properties properties = new Properties(info);
      if (parts.length == 2) {
        addUrlProperties(parts[1], properties);
      }
      URI address = new URI(parts[0].substring("jdbc:".length()));
      // URI accepts hosts that HTTP clients cannot use; they come without a host.
      if (address.getHost() == null || address.getUserInfo() != null || address.getPort() > 65535) {
        throw new IllegalArgumentException("It needs a host, and may have a port.");
      }
      int port = address.getPort() < 0 ? DEFAULT_PORT : address.getPort();
      URI server = new URI(scheme(properties), null, address.getHost(), port, "/", null, null);
      return new ConnectionSettings(parts[0], server, properties, path(address));
    } catch (URISyntaxException e) {
      throw invalid(e.getReason() + ".");
    } catch (IllegalArgumentException | DateTimeException e) {
      throw invalid(String.valueOf(e.getMessage()));
    }
  }

  // Neither the URL nor the cause is quoted: a mistyped URL may hold the token anywhere.
  private static SQLException invalid(String reason) {
    return DriverError.INVALID_JDBC_URL.with(
        "Expected jdbc:tarn://host:port[/catalog[/schema]][?name=value&...]. " + reason);
  }

  private static void addUrlProperties(String query, Properties properties) {
    for (String pair : query.split("&", -1)) {
      String[] nameAndValue = pair.split("=", 2);
      if (nameAndValue.length < 2 || !URL_PROPERTIES.contains(nameAndValue[0])) {
        throw new IllegalArgumentException(
            "The names of properties are " + new TreeSet<>(URL_PROPERTIES) + ".");
      }
      properties.setProperty(nameAndValue[0], decode(nameAndValue[1]));
    }
  }

  private static String scheme(Properties properties) {
    String ssl = properties.getProperty("ssl", "false");
    if (!ssl.equalsIgnoreCase("true") && !ssl.equalsIgnoreCase("false")) {
      throw new IllegalArgumentException("The property ssl must be true or false.");
    }
    if (!Boolean.parseBoolean(ssl) && !properties.getProperty("sslRootCert", "").isEmpty()) {
      throw new IllegalArgumentException("The property sslRootCert needs ssl=true.");
    }
    return Boolean.parseBoolean(ssl) ? "https" : "http";
  }

  private static String token(Properties properties) throws SQLException {
    String token = properties.getProperty("password", "").strip();
    if (!token.matches("[ -~]+")) {
      throw DriverError.UNAUTHENTICATED.with("Give your access token as the password.");
    }
    return token;
  }

  private static List<String> path(URI address) {
    List<String> names =
        Stream.of(address.getRawPath().split("/"))
            .skip(1)
            .map(ConnectionSettings::decode)
            .collect(Collectors.toList());
    if (names.size() > 2 || names.contains("")) {
      throw new IllegalArgumentException("Its path may name only a catalog and a schema.");
    }
    return names;
  }

  /** Undoes percent-encoding. A plus stays, as in the zone +02:00. */
  private static String decode(String text) {
    return URLDecoder.decode(text.replace("+", "%2B"), StandardCharsets.UTF_8);
  }
}
