package dev.tarn.server.metastore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.model.metastore.Metastore;
import dev.tarn.model.metastore.MetastoreContract;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import org.junit.jupiter.api.Test;

@QuarkusTest
class DatabaseMetastoreTest extends MetastoreContract {
  @Inject Metastore metastore;

  @Override
  protected Metastore metastore() {
    return metastore;
  }

  @Test
  void keepsItsId() {
    assertThat(metastore.id()).isEqualTo(metastore.id());
    assertThat(metastore.id().version()).isEqualTo(4);
  }
}
