package dev.tarn.sql.describe;

import dev.tarn.model.metastore.Entry;
import dev.tarn.operations.access.Privilege;
import dev.tarn.operations.executor.Rows;
import dev.tarn.operations.tables.PropertyRules;
import dev.tarn.operations.tables.TableDescription;
import dev.tarn.operations.tables.TableHandle;
import dev.tarn.sql.definition.RelationName;
import dev.tarn.sql.engine.Listing;
import dev.tarn.sql.engine.StatementContext;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** SHOW TBLPROPERTIES: all of them, or one. */
record ShowProperties(RelationName name, @Nullable String key) implements Listing {
  @Override
  public Rows rows(StatementContext context) {
    Map<String, String> properties =
        name.view(context).map(Entry::properties).orElseGet(() -> ofTable(context));
    Report report = Report.of("key STRING, value STRING");
    if (key == null) {
      properties.forEach(report::add);
    } else {
      String absent =
          "Table %s does not have property: %s".formatted(String.join(".", name.parts()), key);
      report.add(key, properties.getOrDefault(PropertyRules.spelling(key), absent));
    }
    return report.rows();
  }

  private Map<String, String> ofTable(StatementContext context) {
    TableHandle table = name.table(context, Privilege.BROWSE);
    return TableDescription.properties(
        context.operation().lakehouse().metastore(), table.entry(), table.table().latest());
  }
}
