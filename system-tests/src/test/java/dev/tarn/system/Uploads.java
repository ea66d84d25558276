package dev.tarn.system;

import java.io.ByteArrayOutputStream;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.charset.StandardCharsets;

/** A request to the upload route. */
final class Uploads {
  private static final String BOUNDARY = "part-boundary";

  private final ByteArrayOutputStream body = new ByteArrayOutputStream();

  static Uploads into(String table) {
    return new Uploads().part("name=\"table\"", table.getBytes(StandardCharsets.UTF_8));
  }

  Uploads option(String option) {
    return part("name=\"option\"", option.getBytes(StandardCharsets.UTF_8));
  }

  Uploads file(String name, String text) {
    return file(name, text.getBytes(StandardCharsets.UTF_8));
  }

  Uploads file(String name, byte[] content) {
    return part("name=\"file\"; filename=\"" + name + "\"", content);
  }

  Rest.Reply send(TarnServer server) {
    return post(server, "/api/tarn/1.0/loads");
  }

  Rest.Reply preview(TarnServer server) {
    return post(server, "/api/tarn/1.0/loads/preview");
  }

  private Rest.Reply post(TarnServer server, String path) {
    return server
        .rest()
        .send(
            "POST",
            path,
            "multipart/form-data; boundary=" + BOUNDARY,
            BodyPublishers.concat(
                BodyPublishers.ofByteArray(body.toByteArray()),
                BodyPublishers.ofString("--" + BOUNDARY + "--\r\n")));
  }

  private Uploads part(String description, byte[] content) {
    String head =
        "--" + BOUNDARY + "\r\nContent-Disposition: form-data; " + description + "\r\n\r\n";
    body.writeBytes(head.getBytes(StandardCharsets.UTF_8));
    body.writeBytes(content);
    body.writeBytes(new byte[] {'\r', '\n'});
    return this;
  }
}
