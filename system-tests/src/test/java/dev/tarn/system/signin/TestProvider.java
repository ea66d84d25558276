package dev.tarn.system.signin;

import com.google.gson.Gson;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.interfaces.RSAPublicKey;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An OpenID Connect provider on loopback: its discovery document, its keys, and tokens. */
final class TestProvider implements AutoCloseable {
  static final String AUDIENCE = "tarn";

  private final KeyPair keys = newKeys();
  private final HttpServer http =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

  TestProvider() throws IOException, GeneralSecurityException {
    RSAPublicKey key = (RSAPublicKey) keys.getPublic();
    Map<String, String> jwk =
        Map.of(
            "kty",
            "RSA",
            "kid",
            "1",
            "alg",
            "RS256",
            "use",
            "sig",
            "n",
            base64(key.getModulus().toByteArray()),
            "e",
            base64(key.getPublicExponent().toByteArray()));
    serve(
        "/.well-known/openid-configuration",
        Map.of("issuer", issuer(), "jwks_uri", issuer() + "/keys"));
    serve("/keys", Map.of("keys", List.of(jwk)));
    http.start();
  }

  static KeyPair newKeys() throws GeneralSecurityException {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
    generator.initialize(2048);
    return generator.generateKeyPair();
  }

  String issuer() {
    return "http://127.0.0.1:" + http.getAddress().getPort();
  }

  /** A token that is valid but for what the claims override. */
  String token(Map<String, ?> claims) throws GeneralSecurityException {
    return token(claims, keys);
  }

  String token(Map<String, ?> claims, KeyPair signer) throws GeneralSecurityException {
    long now = Instant.now().getEpochSecond();
    Map<String, Object> all =
        new HashMap<>(
            Map.of(
                "iss",
                issuer(),
                "aud",
                AUDIENCE,
                "sub",
                "7",
                "iat",
                now - 7_200,
                "exp",
                now + 3_600));
    all.putAll(claims);
    String signed = base64(json(Map.of("alg", "RS256", "kid", "1"))) + "." + base64(json(all));
    Signature signature = Signature.getInstance("SHA256withRSA");
    signature.initSign(signer.getPrivate());
    signature.update(signed.getBytes(StandardCharsets.UTF_8));
    return signed + "." + base64(signature.sign());
  }

  @Override
  public void close() {
    http.stop(0);
  }

  private void serve(String path, Map<String, ?> document) {
    http.createContext(
        path,
        exchange -> {
          try (exchange) {
            exchange.getResponseHeaders().add("Content-Type", "application/json");
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(json(document));
          }
        });
  }

  private static byte[] json(Map<String, ?> value) {
    return new Gson().toJson(value).getBytes(StandardCharsets.UTF_8);
  }

  private static String base64(byte[] bytes) {
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }
}
