package dev.tarn.server.metastore;

import dev.tarn.model.metastore.Attachment;
import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.Table;
import java.util.UUID;

/** An {@link Attachment} as it is stored. */
@Entity
@Table(name = "attachments")
class AttachmentRow extends PanacheEntityBase {
  @EmbeddedId private Place place;
  private String content;

  @Embeddable
  record Place(UUID subject, String kind, String attachmentKey) {
    static Place of(Attachment attachment) {
      return new Place(attachment.subject(), attachment.kind(), attachment.key());
    }
  }

  @SuppressWarnings("NullAway.Init") // Hibernate fills the fields.
  AttachmentRow() {}

  AttachmentRow(Attachment attachment) {
    place = Place.of(attachment);
    content = attachment.json();
  }

  Attachment toAttachment() {
    return new Attachment(place.subject(), place.kind(), place.attachmentKey(), content);
  }
}
