package dev.tarn.server.jdbc;

import dev.tarn.operations.executor.Rows;
import dev.tarn.sql.algebra.Signature;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.calcite.avatica.MetaImpl;
import org.jspecify.annotations.Nullable;

/** The listings for which Avatica's protocol has requests. Each is sent whole. */
abstract class AvaticaListings extends MetaImpl {
  AvaticaListings() {
    super(null);
  }

  abstract ClientConnection client(String id);

  private MetaResultSet list(
      ConnectionHandle handle, String listing, @Nullable Object... arguments) {
    ClientConnection client = client(handle.id);
    try (Rows rows = client.list(listing, Arrays.asList(arguments))) {
      List<Object> all = new ArrayList<>();
      for (List<@Nullable Object> row = rows.next(); row != null; row = rows.next()) {
        all.add(row);
      }
      Signature signature = AvaticaValues.signature(rows.columns(), "", 0);
      return MetaResultSet.create(
          handle.id, client.avatica().newId(), true, signature, new Frame(0, true, all));
    }
  }

  @Override
  public MetaResultSet getCatalogs(ConnectionHandle handle) {
    return list(handle, "catalogs");
  }

  @Override
  public MetaResultSet getSchemas(ConnectionHandle handle, String catalog, Pat schemas) {
    return list(handle, "schemas", catalog, schemas.s);
  }

  @Override
  public MetaResultSet getTables(
      ConnectionHandle handle, String catalog, Pat schemas, Pat tables, List<String> types) {
    return list(handle, "tables", catalog, schemas.s, tables.s, types);
  }

  @Override
  public MetaResultSet getColumns(
      ConnectionHandle handle, String catalog, Pat schemas, Pat tables, Pat columns) {
    return list(handle, "columns", catalog, schemas.s, tables.s, columns.s);
  }

  @Override
  public MetaResultSet getTableTypes(ConnectionHandle handle) {
    return list(handle, "tableTypes");
  }

  @Override
  public MetaResultSet getTypeInfo(ConnectionHandle handle) {
    return list(handle, "typeInfo");
  }

  @Override
  public Map<DatabaseProperty, Object> getDatabaseProperties(ConnectionHandle handle) {
    return Map.of(
        DatabaseProperty.GET_DATABASE_PRODUCT_NAME,
        "Tarn",
        DatabaseProperty.AVATICA_VERSION,
        DatabaseProperty.AVATICA_VERSION.defaultValue);
  }
}
