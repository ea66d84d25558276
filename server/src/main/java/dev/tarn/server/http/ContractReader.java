package dev.tarn.server.http;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.quarkus.runtime.util.ClassPathUtils;
import io.smallrye.openapi.api.SmallRyeOpenAPI;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import org.eclipse.microprofile.openapi.OASModelReader;
import org.eclipse.microprofile.openapi.models.OpenAPI;

/**
 * Makes one document of the files of {@code api-spec/}, when the server is built. Quarkus' own
 * additional-docs-directory gives an empty one in 3.33.2.
 */
public class ContractReader implements OASModelReader {
  private final ObjectMapper yaml = new YAMLMapper();
  private final ObjectNode merged = yaml.createObjectNode();

  @Override
  public OpenAPI buildModel() {
    try {
      ClassPathUtils.consumeAsPaths(getClass().getClassLoader(), "api-spec", this::mergeAll);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    byte[] json = merged.toString().getBytes(StandardCharsets.UTF_8);
    return SmallRyeOpenAPI.builder()
        .enableModelReader(false)
        .enableAnnotationScan(false)
        .withCustomStaticFile(() -> new ByteArrayInputStream(json))
        .build()
        .model();
  }

  private void mergeAll(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      // From the last name to the first, so that the core routes of tarn.yaml come early.
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        if (file.toString().endsWith(".yaml")) {
          yaml.readerForUpdating(merged).readValue(Files.readString(file));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
