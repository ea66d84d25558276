package dev.tarn.server.signin;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.operations.principals.AccessTokens;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;

/** The first user's token. */
public final class AdminToken {
  public static final String USER = "admin";

  private static final String VARIABLE = "TARN_ADMIN_TOKEN";
  private static final String FILE_NAME = "admin-token";

  private final byte[] secret;
  private final String source;

  private AdminToken(String token, String source) {
    if (!token.matches("\\p{Graph}+")) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          source + " must hold a token of printable ASCII characters, without spaces.");
    }
    secret = token.getBytes(StandardCharsets.UTF_8);
    this.source = source;
  }

  /** The variable or file that holds the token. */
  public String source() {
    return source;
  }

  /**
   * The token in the environment, or else the one in the data directory, made at the first start.
   */
  public static AdminToken load(Path dataDirectory) {
    // Not through the settings, which would expand a dollar sign in it.
    String configured = System.getenv().getOrDefault(VARIABLE, "").strip();
    if (!configured.isEmpty()) {
      return new AdminToken(configured, VARIABLE);
    }
    Path file = dataDirectory.resolve(FILE_NAME);
    try {
      if (!Files.exists(file)) {
        generate(file);
      }
      return new AdminToken(Files.readString(file).strip(), file.toString());
    } catch (IOException e) {
      throw GeneralError.IO_ERROR.with("Cannot keep the token in " + file + ": " + e, e);
    }
  }

  /** Takes a time that depends only on the length of what is offered. */
  boolean matches(String offered) {
    return MessageDigest.isEqual(offered.getBytes(StandardCharsets.UTF_8), secret);
  }

  private static void generate(Path file) throws IOException {

    // A temporary file is its owner's alone from the start, and the move makes it appear whole.
    Path draft = Files.createTempFile(Files.createDirectories(file.getParent()), FILE_NAME, null);
    Files.writeString(
        draft, AccessTokens.newSecret() + "\n", StandardOpenOption.WRITE, StandardOpenOption.SYNC);
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }
}
