package dev.tarn.system;

import io.restassured.RestAssured;
import io.restassured.http.ContentType;
import io.restassured.response.Response;
import io.restassured.specification.RequestSpecification;
import java.net.URI;

/** Starts a rest-assured request whose reply is held against the contract. */
public final class Assured {
  private Assured() {}

  public static RequestSpecification as(TarnServer server, String token) {
    return RestAssured.given()
        .baseUri("http://127.0.0.1")
        .port(server.port())
        .header("Authorization", "Bearer " + token)
        .contentType(ContentType.JSON)
        .filter(
            (request, expected, chain) -> {
              Response reply = chain.next(request, expected);
              String path = URI.create(request.getURI()).getRawPath();
              Contract.check(request.getMethod(), path, reply.statusCode(), reply.asString());
              return reply;
            });
  }

  public static RequestSpecification admin(TarnServer server) {
    return as(server, server.token());
  }
}
