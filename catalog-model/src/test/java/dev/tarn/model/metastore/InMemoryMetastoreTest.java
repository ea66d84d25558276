package dev.tarn.model.metastore;

class InMemoryMetastoreTest extends MetastoreContract {
  private final Metastore metastore = new InMemoryMetastore();

  @Override
  protected Metastore metastore() {
    return metastore;
  }
}
