package dev.tarn.server.catalog;

import dev.tarn.model.errors.GeneralError;
import dev.tarn.model.metastore.Entry;
import dev.tarn.operations.catalogs.Page;
import jakarta.ws.rs.QueryParam;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A list's paging parameters. A token holds the last name given, so that pages never overlap. */
public class Paging {
  private static final int DEFAULT_SIZE = 100;
  private static final int MAX_SIZE = 1_000;
  private static final String TOKEN_VERSION = "1:";

  @QueryParam("max_results")
  @Nullable String maxResults;

  @QueryParam("page_token")
  @Nullable String pageToken;

  /** The reply: the page under its plural name, and a token only if more follows. */
  Map<String, Object> list(
      String plural, Function<Page, List<Entry>> fetch, Function<Entry, Object> describe) {
    int size = size();
    List<Entry> entries = fetch.apply(new Page(after(), size + 1));
    Map<String, Object> reply = new LinkedHashMap<>();
    reply.put(plural, entries.stream().limit(size).map(describe).toList());
    if (entries.size() > size) {
      byte[] last = (TOKEN_VERSION + entries.get(size - 1).name()).getBytes(StandardCharsets.UTF_8);
      reply.put("next_page_token", Base64.getUrlEncoder().withoutPadding().encodeToString(last));
    }
    return reply;
  }

  private int size() {
    if (maxResults != null && !maxResults.matches("\\d{1,10}")) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(
          "max_results must be 0 or a greater whole number, not '" + maxResults + "'.");
    }
    long asked = maxResults == null ? 0 : Long.parseLong(maxResults);
    return asked == 0 ? DEFAULT_SIZE : (int) Math.min(asked, MAX_SIZE);
  }

  private String after() {
    if (pageToken == null || pageToken.isEmpty()) {
      return "";
    }
    String problem = "The page_token is not one that this server gave.";
    String text;
    try {
      text = new String(Base64.getUrlDecoder().decode(pageToken), StandardCharsets.UTF_8);
    } catch (IllegalArgumentException e) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(problem, e);
    }
    if (!text.startsWith(TOKEN_VERSION)) {
      throw GeneralError.INVALID_PARAMETER_VALUE.with(problem);
    }
    return text.substring(TOKEN_VERSION.length());
  }
}
