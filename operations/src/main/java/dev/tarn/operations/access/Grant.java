package dev.tarn.operations.access;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * What one principal has been granted on one securable.
 *
 * @param privileges each with the user who granted it
 */
public record Grant(String principal, Map<Privilege, String> privileges) {
  public Grant {
    privileges = Collections.unmodifiableMap(new TreeMap<>(privileges));
  }
}
