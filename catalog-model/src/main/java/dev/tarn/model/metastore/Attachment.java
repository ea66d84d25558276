package dev.tarn.model.metastore;

import java.util.UUID;

/**
 * A small durable fact about an entry, or about the metastore.
 *
 * @param subject the id of the entry or of the metastore
 * @param key tells apart a subject's attachments of one kind; may be empty
 */
public record Attachment(UUID subject, String kind, String key, String json) {}
