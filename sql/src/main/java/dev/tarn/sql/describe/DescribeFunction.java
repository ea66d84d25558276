package dev.tarn.sql.describe;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.FunctionDefinition;
import dev.tarn.model.names.Names;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.StructType;
import dev.tarn.operations.catalogs.Browse;
import dev.tarn.operations.executor.Rows;
import dev.tarn.operations.tables.ColumnKeys;
import dev.tarn.sql.engine.Grammar;
import dev.tarn.sql.engine.Listing;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.functions.Functions;
import java.util.List;
import java.util.Optional;

/** DESCRIBE FUNCTION: a line for each fact. */
record DescribeFunction(List<String> name, boolean extended) implements Listing {
  @Override
  public Rows rows(StatementContext context) {
    Report report = Report.of("function_desc STRING");
    String plain = Names.fold(String.join(".", name));
    if (Functions.names().contains(plain) || Grammar.tableFunction(plain).isPresent()) {
      return add(add(report, "Function", plain), "Type", "BUILT-IN").rows();
    }
    Entry temporary = context.session().temporaryFunctions().get(plain);
    Entry entry =
        temporary != null
            ? temporary
            : Browse.function(context.operation(), context.objectName(name));
    FunctionDefinition function = (FunctionDefinition) entry.definition();
    add(report, "Function", temporary != null ? plain : context.objectName(name).toString());
    add(report, "Type", function.returnsTable() ? "TABLE" : "SCALAR");
    addFields(report, "Input", function.parameters());
    if (function.returnsTable()) {
      addFields(report, "Returns", (StructType) function.returns());
    } else {
      add(report, "Returns", DefinitionText.type(function.returns()));
    }
    if (extended) {
      Optional.ofNullable(entry.comment()).ifPresent(comment -> add(report, "Comment", comment));
      add(report, "Owner", entry.owner());
      add(report, "Create Time", entry.audit().created().at().toString());
      add(report, "Body", function.body());
    }
    return report.rows();
  }

  private static void addFields(Report report, String label, StructType fields) {
    if (fields.size() == 0) {
      add(report, label, "()");
    }
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.field(i);
      String fallback = field.metadataText(FunctionDefinition.DEFAULT);
      add(
          report,
          i == 0 ? label : "",
          DefinitionText.column(field.withMetadata(ColumnKeys.DEFAULT, fallback)));
    }
  }

  private static Report add(Report report, String label, String value) {
    return report.add("%-13s%s".formatted(label.isEmpty() ? "" : label + ":", value));
  }
}
