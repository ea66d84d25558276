package dev.tarn.jdbc;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** The HTTP clients that reach servers, one for each set of trusted certificates. */
public final class HttpClients {
  // Shared, because a client holds a thread and cannot be closed before Java 21.
  private static final Map<List<Certificate>, HttpClient> CLIENTS = new HashMap<>();

  private HttpClients() {}

  /** The client that trusts what a JDBC URL trusts, for REST calls to the same server. */
  public static HttpClient forUrl(String url, String token) throws SQLException {
    Properties properties = new Properties();
    properties.setProperty("password", token);
    return trusting(ConnectionSettings.parse(url, properties).rootCertificates);
  }

  /** With no file, the JVM's trust store decides. The host's name is always checked. */
  static synchronized HttpClient trusting(@Nullable Path file) throws SQLException {
    try {
      List<Certificate> roots = file == null ? List.of() : certificates(file);
      HttpClient client = CLIENTS.get(roots);
      if (client == null) {
        client =
            HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(Duration.ofSeconds(20))
                .sslContext(roots.isEmpty() ? SSLContext.getDefault() : context(roots))
                .build();
        CLIENTS.put(roots, client);
      }
      return client;
    } catch (IOException | GeneralSecurityException e) {
      throw DriverError.INVALID_PARAMETER_VALUE.with(
          "sslRootCert must name a file of PEM certificates (" + e + ").", e);
    }
  }

  private static List<Certificate> certificates(Path file)
      throws IOException, CertificateException {
    List<Certificate> certificates =
        List.copyOf(
            CertificateFactory.getInstance("X.509")
                .generateCertificates(new ByteArrayInputStream(Files.readAllBytes(file))));
    if (certificates.isEmpty()) {
      throw new CertificateException(file + " holds none");
    }
    return certificates;
  }

  private static SSLContext context(List<Certificate> roots)
      throws IOException, GeneralSecurityException {
    KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
    store.load(null, null);
    for (Certificate root : roots) {
      store.setCertificateEntry("root-" + store.size(), root);
    }
    TrustManagerFactory trust =
        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
    trust.init(store);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    return context;
  }
}
