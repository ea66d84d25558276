package dev.tarn.cli;

import java.io.IOException;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Flow;
import java.util.function.LongConsumer;
import java.util.stream.Stream;

/** A multipart/form-data body that streams its files. */
final class Upload {
  private final String boundary = "tarn-" + UUID.randomUUID();
  private final List<BodyPublisher> parts = new ArrayList<>();

  void addText(String name, String value) {
    add(
        "name=\"" + name + "\"\r\nContent-Type: text/plain; charset=UTF-8",
        BodyPublishers.ofString(value));
  }

  void addFile(String name, Path file) throws IOException {
    String fileName =
        String.valueOf(file.getFileName())
            .replace("\"", "%22")
            .replace("\\", "%5C")
            .replaceAll("[\r\n]", "");
    add(
        "name=\"%s\"; filename=\"%s\"\r\nContent-Type: application/octet-stream"
            .formatted(name, fileName),
        BodyPublishers.ofFile(file));
  }

  private void add(String description, BodyPublisher content) {
    String head =
        "--" + boundary + "\r\nContent-Disposition: form-data; " + description + "\r\n\r\n";
    parts.add(BodyPublishers.ofString(head));
    parts.add(content);
    parts.add(BodyPublishers.ofString("\r\n"));
  }

  String contentType() {
    return "multipart/form-data; charset=UTF-8; boundary=" + boundary;
  }

  long length() {
    return whole().contentLength();
  }

  /** The body, which reports the size of each piece as it is sent. */
  BodyPublisher body(LongConsumer sent) {
    BodyPublisher whole = whole();
    Flow.Publisher<ByteBuffer> counted = socket -> whole.subscribe(new Counter(socket, sent));
    return BodyPublishers.fromPublisher(counted, whole.contentLength());
  }

  private BodyPublisher whole() {
    BodyPublisher end = BodyPublishers.ofString("--" + boundary + "--\r\n");
    return BodyPublishers.concat(
        Stream.concat(parts.stream(), Stream.of(end)).toArray(BodyPublisher[]::new));
  }

  private record Counter(Flow.Subscriber<? super ByteBuffer> socket, LongConsumer sent)
      implements Flow.Subscriber<ByteBuffer> {
    @Override
    public void onSubscribe(Flow.Subscription subscription) {
      socket.onSubscribe(subscription);
    }

    @Override
    public void onNext(ByteBuffer piece) {
      sent.accept(piece.remaining());
      socket.onNext(piece);
    }

    @Override
    public void onError(Throwable failure) {
      socket.onError(failure);
    }

    @Override
    public void onComplete() {
      socket.onComplete();
    }
  }
}
