package dev.tarn.storage.schema;

import dev.tarn.model.names.Names;
import dev.tarn.model.types.Field;
import dev.tarn.model.types.Primitive;
import dev.tarn.storage.errors.StorageError;
import java.util.List;

/** The columns that the change data feed adds to a table's own. */
public final class ChangeColumns {
  public static final Field TYPE = new Field("_change_type", Primitive.STRING);
  public static final Field VERSION = new Field("_commit_version", Primitive.LONG);
  public static final Field TIMESTAMP = new Field("_commit_timestamp", Primitive.TIMESTAMP);
  public static final List<Field> ALL = List.of(TYPE, VERSION, TIMESTAMP);

  /** The folder of change files, within the table's. */
  public static final String FOLDER = "_change_data";

  private ChangeColumns() {}

  public static void requireFree(TableMetadata metadata) {
    for (Field reserved : ALL) {
      if (metadata.isEnabled(TableProperties.CHANGE_DATA_FEED)
          && metadata.schema().indexOf(reserved.name()) >= 0) {
        throw StorageError.DELTA_TABLE_ALREADY_CONTAINS_CDC_COLUMNS.with(
            "A table with a change data feed cannot have a column named %s."
                .formatted(Names.quote(reserved.name())));
      }
    }
  }
}
