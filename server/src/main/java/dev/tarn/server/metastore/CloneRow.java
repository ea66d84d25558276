package dev.tarn.server.metastore;

import dev.tarn.model.metastore.CloneLink;
import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.nio.file.Path;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A {@link CloneLink} as it is stored. */
@Entity
@Table(name = "clones")
class CloneRow extends PanacheEntityBase {
  @Id @GeneratedValue @Nullable UUID id;
  private String cloneRoot;
  private String sourceRoot;

  @SuppressWarnings("NullAway.Init") // Hibernate fills the fields.
  CloneRow() {}

  CloneRow(CloneLink link) {
    cloneRoot = link.cloneRoot().toString();
    sourceRoot = link.sourceRoot().toString();
  }

  CloneLink toLink() {
    return new CloneLink(Path.of(cloneRoot), Path.of(sourceRoot));
  }
}
