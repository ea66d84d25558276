package dev.tarn.operations.context;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The parts of which a server has one each, made when first asked for. */
final class Services implements AutoCloseable {
  private final Map<Class<?>, Object> parts = new ConcurrentHashMap<>();
  private final Deque<AutoCloseable> closeables = new ArrayDeque<>();

  <T> T get(Class<T> type, Supplier<T> factory) {
    Object part = parts.get(type);
    return type.cast(part != null ? part : make(type, factory));
  }

  /** Not by computeIfAbsent, as one part's factory may ask for another. */
  private synchronized Object make(Class<?> type, Supplier<?> factory) {
    Object part = parts.get(type);
    if (part == null) {
      part = factory.get();
      parts.put(type, part);
      if (part instanceof AutoCloseable closeable) {
        closeables.push(closeable);
      }
    }
    return part;
  }

  @Override
  public void close() {
    List<AutoCloseable> latestFirst;
    synchronized (this) {
      latestFirst = List.copyOf(closeables);
      closeables.clear();
    }
    for (AutoCloseable part : latestFirst) {
      try {
        part.close();
      } catch (Exception e) {
        System.getLogger(Services.class.getName())
            .log(System.Logger.Level.WARNING, "A part of the server did not stop cleanly", e);
      }
    }
  }
}
