package dev.tarn.storage.table;

import dev.tarn.storage.actions.DataFile;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The open pins on one table. */
final class Pins {
  private final Set<Pin> open = new HashSet<>();

  Pin add(Snapshot snapshot) {
    return add(snapshot, List.of());
  }

  synchronized Pin add(Snapshot snapshot, List<DataFile> files) {
    Pin pin = new Pin(snapshot, files, this::remove);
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
