package dev.tarn.operations.information;

import dev.tarn.model.metastore.Namespace;
import dev.tarn.operations.access.Securable;
import dev.tarn.operations.access.ShowGrants;
import dev.tarn.operations.guards.TableGuards;
import dev.tarn.operations.information.InformationView.Row;
import dev.tarn.operations.information.Scope.Seen;
import dev.tarn.operations.tags.Tags;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The views of grants, tags, row filters and column masks. */
final class GovernanceViews {
  private static final String CATALOG = "catalog_name";
  private static final String SCHEMA = CATALOG + ", schema_name";
  private static final String TAG = ", tag_name, tag_value";
  private static final String PRIVILEGE = ", privilege_type, is_grantable, inherited_from";

  static final List<InformationView> ALL =
      List.of(
          new InformationView(
              "metastore_privileges",
              "grantor, grantee, metastore_id" + PRIVILEGE,
              GovernanceViews::metastoreGrants),
          privileges("catalog", Namespace.CATALOG, CATALOG),
          privileges("schema", Namespace.SCHEMA, SCHEMA),
          privileges("table", Namespace.RELATION, ObjectViews.TABLE),
          privileges("routine", Namespace.FUNCTION, ObjectViews.ROUTINE),
          privileges("volume", Namespace.VOLUME, ObjectViews.VOLUME),
          privileges("external_location", Namespace.EXTERNAL_LOCATION, "external_location_name"),
          tags("catalog", Namespace.CATALOG, CATALOG),
          tags("schema", Namespace.SCHEMA, SCHEMA),
          tags("table", Namespace.RELATION, SCHEMA + ", table_name"),
          new InformationView(
              "column_tags",
              SCHEMA + ", table_name, column_name" + TAG,
              scope ->
                  scope.all(Namespace.RELATION).flatMap(relation -> columnTags(scope, relation))),
          new InformationView(
              "row_filters",
              ObjectViews.TABLE + ", filter_name, target_columns",
              scope -> guards(scope, false)),
          new InformationView(
              "column_masks",
              ObjectViews.TABLE + ", column_name, mask_name, using_columns",
              scope -> guards(scope, true)));

  private GovernanceViews() {}

  private static InformationView privileges(String noun, Namespace kind, String names) {
    return new InformationView(
        noun + "_privileges",
        "grantor, grantee, " + names + PRIVILEGE,
        scope ->
            scope.all(kind).flatMap(object -> grants(scope, object.securable(), object.names())));
  }

  private static Stream<Row> metastoreGrants(Scope scope) {
    Securable metastore = Securable.metastore(scope.context());
    return grants(scope, metastore, Row.of(metastore.id().toString()));
  }

  private static Stream<Row> grants(Scope scope, Securable on, Row names) {
    return ShowGrants.visible(scope.store(), scope.rights(), on).stream()
        .map(
            grant ->
                Row.of(grant.grantor(), grant.principal())
                    .and(names.values().toArray())
                    .and(
                        grant.privilege().name(),
                        "NO",
                        grant.source().equals(on) ? "NONE" : grant.source().type().name()));
  }

  private static InformationView tags(String noun, Namespace kind, String names) {
    return new InformationView(
        noun + "_tags",
        names + TAG,
        scope ->
            scope
                .all(kind)
                .flatMap(object -> tagged(object.names(), Tags.on(scope.store(), object.entry()))));
  }

  private static Stream<Row> columnTags(Scope scope, Seen relation) {
    return Tags.onColumns(scope.store(), relation.entry(), scope.columns(relation))
        .entrySet()
        .stream()
        .flatMap(column -> tagged(relation.names().and(column.getKey()), column.getValue()));
  }

  private static Stream<Row> tagged(Row names, Map<String, String> tags) {
    return tags.entrySet().stream().map(tag -> names.and(tag.getKey(), tag.getValue()));
  }

  private static Stream<Row> guards(Scope scope, boolean masks) {
    return scope
        .all(Namespace.RELATION)
        .flatMap(
            table ->
                TableGuards.describe(scope.store(), table.entry(), scope.columns(table)).stream()
                    .filter(guard -> masks == (guard.column() != null))
                    .map(
                        guard ->
                            (masks ? table.names().and(guard.column()) : table.names())
                                .and(
                                    guard.function().toString(),
                                    String.join(", ", guard.arguments()))));
  }
}
