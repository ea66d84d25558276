package dev.tarn.operations.audit;

import java.util.UUID;

/**
 * In whose name an event is recorded.
 *
 * @param request the id of the statement or request
 */
public record Actor(String user, UUID request) {}
