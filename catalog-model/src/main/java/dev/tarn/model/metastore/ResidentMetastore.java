package dev.tarn.model.metastore;

import java.util.List;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import java.util.function.Supplier;

/** A metastore that answers from memory, and hands each transaction's changes to a store. */
public abstract class ResidentMetastore extends ForwardingReader implements Metastore {
  private final Contents committed = new Contents();

  /** The same as {@link #committed}, but for the changes of the transaction under way. */
  private final Contents working = new Contents();

  private final ReadWriteLock publishing = new ReentrantReadWriteLock();

  /** Takes in what the store holds, before the first question. */
  protected final synchronized void load(List<Entry> entries, List<Attachment> attachments) {
    for (Contents contents : List.of(committed, working)) {
      entries.forEach(contents::put);
      attachments.forEach(contents::attach);
    }
  }

  /** Runs the work and then stores its changes, all of them or, if anything throws, none. */
  protected abstract <T> T store(Supplier<T> work, ChangeTracker changes);

  @Override
  public synchronized <T> T transact(Function<MetastoreWriter, T> work) {
    ChangeTracker changes = new ChangeTracker(working);
    boolean stored = false;
    try {
      T result = store(() -> work.apply(changes), changes);
      stored = true;
      return result;
    } finally {
      if (stored) {
        publish(changes.entryChanges(), changes.attachmentChanges());
      } else {
        working.apply(
            changes.entryChanges().stream().map(Change::undone).toList(),
            changes.attachmentChanges().stream().map(Change::undone).toList());
      }
    }
  }

  @Override
  protected final <T> T ask(Function<MetastoreReader, T> question) {
    publishing.readLock().lock();
    try {
      return question.apply(committed);
    } finally {
      publishing.readLock().unlock();
    }
  }

  private void publish(List<Change<Entry>> entries, List<Change<Attachment>> attachments) {
    publishing.writeLock().lock();
    try {
      committed.apply(entries, attachments);
    } finally {
      publishing.writeLock().unlock();
    }
  }
}
