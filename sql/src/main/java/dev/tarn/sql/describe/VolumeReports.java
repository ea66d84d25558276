package dev.tarn.sql.describe;

import dev.tarn.model.metastore.Entry;
import dev.tarn.model.metastore.VolumeDefinition;
import dev.tarn.model.names.ObjectName;
import dev.tarn.model.names.SchemaName;
import dev.tarn.operations.catalogs.Browse;
import dev.tarn.operations.catalogs.Page;
import dev.tarn.operations.executor.Rows;
import dev.tarn.operations.locations.LocalPaths;
import dev.tarn.operations.volumes.VolumeFiles;
import dev.tarn.sql.engine.StatementContext;

/** SHOW VOLUMES and DESCRIBE VOLUME. */
final class VolumeReports {
  private VolumeReports() {}

  static Rows list(StatementContext context, SchemaName schema, NamePattern pattern) {
    Report report = Report.of("database STRING, volume_name STRING");
    Browse.volumes(context.operation(), schema, Page.ALL).stream()
        .map(Entry::name)
        .filter(pattern::matches)
        .forEach(name -> report.add(schema.schema(), name));
    return report.rows();
  }

  static Rows describe(StatementContext context, ObjectName name) {
    Entry volume = Browse.volume(context.operation(), name);
    return Report.of(
            "name STRING, catalog STRING, database STRING, owner STRING, storage_location STRING,"
                + " volume_type STRING, comment STRING")
        .add(
            name.name(),
            name.parent().catalog(),
            name.parent().schema(),
            volume.owner(),
            LocalPaths.url(VolumeFiles.folder(context.operation(), volume)),
            ((VolumeDefinition) volume.definition()).managed() ? "MANAGED" : "EXTERNAL",
            volume.comment())
        .rows();
  }
}
