package dev.tarn.sql.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.operations.principals.AccessTokens;
import dev.tarn.sql.testing.TestSession;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class PrincipalsTest extends AccessFixture {
  @Test
  void groupsNestAndNeverLoop() {
    run(admin, "CREATE GROUP staff#", "CREATE GROUP team#", "ALTER GROUP staff# ADD GROUP team#");
    run(admin, "ALTER GROUP team# ADD USER ann#, bob#", "GRANT SELECT ON t TO staff#");
    gives(ann, "SELECT * FROM t", "7");
    gives(ann, "SHOW GROUPS WITH USER ann#", "account users|true", "staff#|false", "team#|true");
    gives(admin, "SHOW USERS IN GROUP staff#", "ann#|false", "bob#|false");
    fails(admin, "ALTER GROUP team# ADD GROUP staff#", "GROUP_MEMBERSHIP_CYCLE");
    fails(admin, "ALTER GROUP team# ADD GROUP team#", "GROUP_MEMBERSHIP_CYCLE");
    run(admin, "ALTER GROUP team# DROP USER ann#");
    refused(ann, "SELECT * FROM t", "SELECT");
    run(
        admin,
        "ALTER GROUP team# ADD USER ann#",
        "DROP GROUP team#",
        "CREATE GROUP team#",
        "ALTER GROUP staff# ADD GROUP team#");
    refused(ann, "SELECT * FROM t", "SELECT");
  }

  @Test
  void aNameIsTakenOnceAndStaysText() {
    fails(admin, "CREATE GROUP ANN#", "PRINCIPAL_ALREADY_EXISTS");
    fails(admin, "CREATE USER admin", "PRINCIPAL_ALREADY_EXISTS");
    fails(admin, "DROP USER admin", "BUILT_IN_PRINCIPAL");
    fails(admin, "DROP GROUP ann#", "PRINCIPAL_DOES_NOT_EXIST");
    fails(admin, "ALTER GROUP `account users` REMOVE USER ann#", "BUILT_IN_PRINCIPAL");
    fails(admin, "CREATE GROUP half# WITH USER ann#, nobody", "PRINCIPAL_DOES_NOT_EXIST");
    gives(admin, "SHOW GROUPS LIKE 'half#'");
    for (String name : List.of("system", "x (dropped)", " x", "a\tb", "x".repeat(201))) {
      fails(admin, "CREATE USER `" + name + "`", "INVALID_PRINCIPAL_NAME");
    }
    run(
        admin,
        "CREATE USER `o'x\"#/../<b>@a.com`",
        "GRANT SELECT ON t TO `o'x\"#/../<b>@a.com`",
        "DROP USER IF EXISTS nobody");
    gives(admin, "SELECT principal FROM (SHOW GRANTS ON t)", "o'x\"#/../<b>@a.com");
  }

  @Test
  void aNamesakeInheritsNothing() {
    run(admin, "GRANT SELECT ON t TO ann#", "GRANT CREATE TABLE ON SCHEMA s TO ann#");
    run(ann, "CREATE VIEW v AS SELECT * FROM t");
    String token = (String) ann.value("CREATE TOKEN");
    run(admin, "DROP USER ann#");
    refused(ann, "SHOW CATALOGS", "ann#");
    NOW.set(NOW.get().plusSeconds(1));
    TestSession namesake = engine.sessionAs(own("ann#"), admin.session().schema());
    assertThat(userOf(token)).isEmpty();
    gives(namesake, "SHOW TABLES");
    gives(namesake, "SELECT statement_text FROM system.query.history", "SHOW TABLES");
    gives(namesake, "SELECT action_name FROM system.access.audit WHERE object_name LIKE '%.v'");
    refused(admin, "SELECT * FROM v", "ann# (dropped)");
    run(admin, "ALTER VIEW v OWNER TO admin");
    gives(admin, "SELECT * FROM v", "7");
  }

  @Test
  void aTokenSignsInUntilItExpiresOrIsRevoked() {
    List<Object> made =
        ann.rows(own("CREATE TOKEN FOR ann# EXPIRES IN 2 DAYS COMMENT 'laptop'")).get(0);
    String brief = (String) made.get(0);
    String lasting = (String) admin.value(own("CREATE TOKEN FOR ann#"));
    assertThat(userOf(brief)).contains(own("ann#"));
    assertThat(userOf((String) made.get(1))).isEmpty();
    gives(bob, "SHOW TOKENS");
    refused(bob, "REVOKE TOKEN '" + made.get(1) + "'", "MANAGE");
    NOW.set(NOW.get().plus(Duration.ofDays(2)));
    assertThat(userOf(brief)).isEmpty();
    assertThat(userOf(lasting)).isPresent();
    gives(
        ann, "SELECT comment, expired FROM (SHOW TOKENS) ORDER BY 2", "NULL|false", "laptop|true");
    run(ann, "REVOKE TOKEN '" + made.get(1) + "'", "DROP TOKEN '" + lasting + "'");
    assertThat(userOf(lasting)).isEmpty();
    gives(ann, "SHOW TOKENS");
    fails(ann, "CREATE TOKEN EXPIRES IN -1 DAYS", "0 to 36500 days");
    fails(ann, "CREATE TOKEN EXPIRES IN 9223372036854775807 DAYS", "0 to 36500 days");
    fails(admin, "CREATE TOKEN FOR `account users`", "PRINCIPAL_DOES_NOT_EXIST");
  }

  @Test
  void aTokenIsKeptNowhereEvenIfItIsPasted() {
    String token = (String) ann.value("CREATE TOKEN");
    fails(ann, "SELECT " + token, "UNRESOLVED_COLUMN");
    fails(ann, "SHOW TOKENS '" + token + "'", "PARSE_SYNTAX_ERROR");
    String kept =
        admin.lines("SELECT * FROM system.query.history").toString()
            + admin.lines("SELECT * FROM system.access.audit")
            + admin.lines("SHOW TOKENS")
            + engine.lakehouse().metastore().attachments("token");
    assertThat(kept).contains("CREATE TOKEN", "[REDACTED]").doesNotContain(token.substring(4, 24));
  }

  private static Optional<String> userOf(String token) {
    return AccessTokens.userOf(engine.lakehouse().metastore(), engine.lakehouse().clock(), token);
  }
}
