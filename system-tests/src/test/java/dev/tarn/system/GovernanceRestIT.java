package dev.tarn.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.equalTo;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.nullValue;

import io.restassured.specification.RequestSpecification;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class GovernanceRestIT {
  private static final String TAG_POLICIES = "/api/2.1/tag-policies";
  private static final String RULE_SETS = "/api/2.0/preview/accounts/access-control/rule-sets";
  private static final String ASSIGNMENTS = Rest.UC + "/entity-tag-assignments";
  private static final String POLICIES = Rest.UC + "/policies";

  private final String name = "gov" + UUID.randomUUID().toString().replace("-", "");
  private final String schema = "main." + name;

  @BeforeEach
  void createTable() throws SQLException {
    sql("CREATE SCHEMA " + schema);
    sql("CREATE TABLE " + schema + ".t AS SELECT 1 AS id, 'secret' AS `s.n`");
  }

  @Test
  void governedTagIsCreatedChangedListedAndDropped() {
    createTag(name + "a");
    createTag(name + "b");
    admin().body(Map.of("tag_key", name + "a")).post(TAG_POLICIES).then().statusCode(409);
    admin().body(Map.of("tag_key", "a/b")).post(TAG_POLICIES).then().statusCode(400);
    String path = TAG_POLICIES + "/" + name + "a";
    admin()
        .body(Map.of("description", "ignored", "values", List.of(Map.of("name", "z"))))
        .patch(path + "?update_mask=values")
        .then()
        .body("values.name", contains("z"), "description", equalTo("<b>'"));
    admin().body(Map.of()).patch(path + "?update_mask=id").then().statusCode(400);
    String token = admin().get(TAG_POLICIES + "?page_size=1").path("next_page_token");
    admin()
        .queryParam("page_token", token)
        .get(TAG_POLICIES)
        .then()
        .body("tag_policies.tag_key", hasItem(name + "b"));
    admin().delete(path).then().statusCode(200);
    admin().get(path).then().statusCode(404);
  }

  @Test
  void ruleSetGivesTheRightToAssign() throws SQLException {
    String ruleSet = "accounts/a/tagPolicies/" + createTag(name) + "/ruleSets/default";
    sql("CREATE USER " + name);
    sql("GRANT USE CATALOG, USE SCHEMA, APPLY TAG ON CATALOG main TO " + name);
    String token = sql("CREATE TOKEN FOR " + name, "token");
    Map<String, String> tag = tag("schemas", schema, name, "x");
    Assured.as(TarnServer.shared(), token).body(tag).post(ASSIGNMENTS).then().statusCode(403);

    String etag = admin().queryParam("name", ruleSet).get(RULE_SETS).path("etag");
    Object rule =
        Map.of("role", "roles/tagPolicy.assigner", "principals", List.of("users/" + name));
    Object update =
        Map.of(
            "name",
            ruleSet,
            "rule_set",
            Map.of("name", ruleSet, "etag", etag, "grant_rules", List.of(rule)));
    admin().body(update).put(RULE_SETS).then().body("grant_rules", contains(rule));
    admin().body(update).put(RULE_SETS).then().statusCode(409);
    Assured.as(TarnServer.shared(), token).body(tag).post(ASSIGNMENTS).then().statusCode(200);
  }

  @Test
  void tagsKeepAnyTextAndAreInherited() {
    String key = "a/../'b' <i>";
    admin().body(tag("schemas", schema, "team", "hr")).post(ASSIGNMENTS).then().statusCode(200);
    admin().body(tag("tables", schema + ".t", key, "1")).post(ASSIGNMENTS).then().statusCode(200);
    admin().body(tag("tables", schema + ".t", key, "2")).post(ASSIGNMENTS).then().statusCode(409);
    String tags = ASSIGNMENTS + "/tables/" + schema + ".t/tags";
    admin()
        .body(Map.of("tag_value", "\"; --"))
        .patch(tags + "/{key}?update_mask=tag_value", key)
        .then()
        .statusCode(200);
    admin().get(tags + "/{key}", key).then().body("tag_value", equalTo("\"; --"));
    admin()
        .get(tags + "?include_inherited=true")
        .then()
        .body(
            "tag_assignments.tag_key",
            contains(key, "team"),
            "tag_assignments.inherited",
            contains(false, true));
    admin().get(tags + "/team").then().statusCode(404);
    admin().delete(tags + "/{key}", key).then().statusCode(200);
    admin().delete(tags + "/{key}", key).then().statusCode(404);
    admin().get(ASSIGNMENTS + "/models/x/tags").then().statusCode(400);
  }

  @Test
  void policyMadeOverRestMasksAColumnOverJdbc() throws SQLException {
    createTag(name);
    sql("CREATE FUNCTION " + schema + ".hide(s STRING, shown STRING) RETURN shown");
    admin()
        .body(tag("columns", schema + ".t.s.n", name, "x"))
        .post(ASSIGNMENTS)
        .then()
        .statusCode(200);
    Map<String, Object> policy =
        Map.of(
            "name",
            "p",
            "on_securable_type",
            "SCHEMA",
            "on_securable_fullname",
            schema,
            "policy_type",
            "POLICY_TYPE_COLUMN_MASK",
            "for_securable_type",
            "TABLE",
            "to_principals",
            List.of("account users"),
            "match_columns",
            List.of(Map.of("condition", "hasTag('" + name + "')", "alias", "c")),
            "column_mask",
            Map.of(
                "function_name",
                schema + ".hide",
                "on_column",
                "c",
                "using",
                List.of(Map.of("constant", "s || '"))));
    admin().body(policy).post(POLICIES).then().statusCode(200);
    admin().body(policy).post(POLICIES).then().statusCode(409);
    String query = "SELECT `s.n` AS shown FROM " + schema + ".t";
    assertThat(sql(query, "shown")).isEqualTo("s || '");

    admin()
        .get(POLICIES + "/TABLE/" + schema + ".t?include_inherited=true")
        .then()
        .body("policies.on_securable_fullname", contains(schema));
    String path = POLICIES + "/SCHEMA/" + schema + "/p";
    admin()
        .body(Map.of("when_condition", "1 = 1"))
        .patch(path)
        .then()
        .statusCode(400)
        .body("message", containsString("has_tag"));
    admin()
        .body(Map.of("except_principals", List.of("admin"), "comment", "ignored"))
        .patch(path + "?update_mask=except_principals")
        .then()
        .body("comment", nullValue(), "column_mask.on_column", equalTo("c"));
    assertThat(sql(query, "shown")).isEqualTo("secret");
    admin().delete(path).then().statusCode(200);
    admin().get(path).then().statusCode(404);
  }

  private static String createTag(String key) {
    return admin()
        .body(Map.of("tag_key", key, "description", "<b>'", "values", List.of(Map.of("name", "x"))))
        .post(TAG_POLICIES)
        .then()
        .statusCode(200)
        .extract()
        .path("id");
  }

  private static Map<String, String> tag(String type, String entity, String key, String value) {
    return Map.of("entity_type", type, "entity_name", entity, "tag_key", key, "tag_value", value);
  }

  private static RequestSpecification admin() {
    return Assured.admin(TarnServer.shared());
  }

  private static void sql(String text) throws SQLException {
    try (Connection connection = TarnServer.shared().connect();
        Statement statement = connection.createStatement()) {
      statement.execute(text);
    }
  }

  private static String sql(String text, String column) throws SQLException {
    try (Connection connection = TarnServer.shared().connect();
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(text)) {
      rows.next();
      return rows.getString(column);
    }
  }
}
