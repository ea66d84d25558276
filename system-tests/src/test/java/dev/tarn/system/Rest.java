package dev.tarn.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import org.jspecify.annotations.Nullable;

/** Plain HTTP calls to a test's server, with this token or none. */
public record Rest(int port, @Nullable String token) {
  public static final String UC = "/api/2.1/unity-catalog";

  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  public record Reply(int status, String body) {
    public JsonObject json() {
      return JsonParser.parseString(body).getAsJsonObject();
    }

    public String text(String member) {
      assertThat(json().has(member)).as("%s in %s", member, body).isTrue();
      return json().get(member).getAsString();
    }

    public Reply succeeded() {
      assertThat(status).as(body).isEqualTo(200);
      return this;
    }

    public Reply failed(int expectedStatus, String errorCode, String... messageParts) {
      assertThat(status).as(body).isEqualTo(expectedStatus);
      assertThat(text("error_code")).as(body).isEqualTo(errorCode);
      for (String part : messageParts) {
        assertThat(text("message")).contains(part);
      }
      return this;
    }
  }

  public Reply get(String path) {
    return send("GET", path, "application/json", BodyPublishers.noBody());
  }

  public Reply delete(String path) {
    return send("DELETE", path, "application/json", BodyPublishers.noBody());
  }

  public Reply post(String path, String json) {
    return send("POST", path, "application/json", BodyPublishers.ofString(json));
  }

  public Reply patch(String path, String json) {
    return send("PATCH", path, "application/json", BodyPublishers.ofString(json));
  }

  public Reply send(String method, String path, String contentType, BodyPublisher body) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
            .header("Content-Type", contentType)
            .method(method, body);
    if (token != null) {
      request.header("Authorization", "Bearer " + token);
    }
    try {
      HttpResponse<String> response =
          CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString());
      if (Boolean.getBoolean("tarn.contract")) {
        Contract.check(method, path, response.statusCode(), response.body());
      }
      return new Reply(response.statusCode(), response.body());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }
}
