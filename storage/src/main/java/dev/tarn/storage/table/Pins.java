package dev.tarn.storage.table;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The open pins on one table. */
final class Pins {
  private final Set<Pin> open = new HashSet<>();

  synchronized Pin add(Snapshot snapshot) {
    Pin pin = new Pin(snapshot, this::remove);
    open.add(pin);
    return pin;
  }

  private synchronized void remove(Pin pin) {
    open.remove(pin);
  }

  synchronized boolean holds(Snapshot snapshot) {
    return open.stream().anyMatch(pin -> pin.snapshot().version() == snapshot.version());
  }

  synchronized List<Pin> open() {
    return List.copyOf(open);
  }
}
