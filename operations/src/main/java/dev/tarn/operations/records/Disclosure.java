package dev.tarn.operations.records;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.model.metastore.Attachment;
import java.util.List;

/**
 * What the audit log may show of an attachment. It is stored with the value, so that it holds even
 * when the attachment goes with its entry, at the hands of code that knows nothing of its kind.
 */
public record Disclosure(boolean audited, boolean secretKey, List<String> secrets) {
  static final Disclosure WHOLE = new Disclosure(true, false, List.of());
  private static final String MEMBER = "disclosure";

  public static Disclosure of(Attachment attachment) {
    JsonNode stored = StoredRecord.parse(attachment.json()).get(MEMBER);
    return stored == null ? WHOLE : StoredRecord.JSON.convertValue(stored, Disclosure.class);
  }

  /** The attachment's value without its secrets, as JSON. */
  public String shownValue(Attachment attachment) {
    JsonNode value = StoredRecord.parse(attachment.json()).path("value");
    return (value instanceof ObjectNode members ? members.remove(secrets) : value).toString();
  }

  void addTo(ObjectNode stored) {
    if (!equals(WHOLE)) {
      stored.set(MEMBER, StoredRecord.JSON.valueToTree(this));
    }
  }
}
