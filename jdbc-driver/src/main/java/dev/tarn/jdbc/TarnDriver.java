package dev.tarn.jdbc;

import java.sql.Connection;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.Properties;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.AvaticaFactory;
import org.apache.calcite.avatica.DriverVersion;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.UnregisteredDriver;
import org.jspecify.annotations.Nullable;

/** The driver for {@code jdbc:tarn://host:port[/catalog[/schema]]}. The password is the token. */
public final class TarnDriver extends UnregisteredDriver {
  static {
    new TarnDriver().register();
  }

  @Override
  public @Nullable Connection connect(String url, @Nullable Properties info) throws SQLException {
    if (!acceptsURL(url)) {
      return null;
    }
    ConnectionSettings settings =
        ConnectionSettings.parse(url, info == null ? new Properties() : info);
    return new TarnConnection(this, factory, settings, ServerSession.open(settings));
  }

  @Override
  public DriverPropertyInfo[] getPropertyInfo(String url, @Nullable Properties info) {
    DriverPropertyInfo password = property("password", "The access token.");
    password.required = true;
    return new DriverPropertyInfo[] {
      password,
      property("ssl", "true to connect through HTTPS."),
      property("sslRootCert", "A PEM file of the certificates to trust, in place of the JVM's."),
      property("timeZone", "The session's time zone; by default that of this JVM.")
    };
  }

  private static DriverPropertyInfo property(String name, String description) {
    DriverPropertyInfo property = new DriverPropertyInfo(name, null);
    property.description = description;
    return property;
  }

  @Override
  protected String getConnectStringPrefix() {
    return "jdbc:tarn:";
  }

  @Override
  protected DriverVersion createDriverVersion() {
    return new DriverVersion("Tarn JDBC Driver", "0.1.0", "Tarn", "0.1.0", false, 0, 1, 0, 1);
  }

  @Override
  protected AvaticaFactory createFactory() {
    return new TarnFactory();
  }

  @Override
  public Meta createMeta(AvaticaConnection connection) {
    return new LocalMeta(connection);
  }
}
