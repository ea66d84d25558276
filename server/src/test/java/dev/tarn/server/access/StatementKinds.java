package dev.tarn.server.access;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.tarn.operations.context.OperationContext;
import dev.tarn.sql.engine.Grammar;
import dev.tarn.sql.engine.Session;
import dev.tarn.sql.engine.Statement;
import dev.tarn.sql.engine.StatementContext;
import dev.tarn.sql.parser.Tokens;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Finds the kinds of statement that no sample reaches. The grammar is code, so there is no list of
 * them: a kind is a class of statement, or a lambda that a parser makes to be run with a context.
 */
final class StatementKinds {
  private static final List<Type> CONTEXTS =
      Stream.of(StatementContext.class, OperationContext.class, Session.class)
          .map(Type::getType)
          .toList();

  /** These read tokens for routes, which have rows of their own. */
  private static final Set<String> NOT_GRAMMAR = Set.of("Submission", "DefinitionsInParts");

  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Map<Class<?>, String> reached = new HashMap<>();

  private StatementKinds() {}

  static List<String> missingFrom(List<String> samples) throws Exception {
    StatementKinds kinds = new StatementKinds();
    for (String sql : samples) {
      kinds.visit(Grammar.statement(Grammar.tokens(sql)), sql);
    }
    List<String> missing = new ArrayList<>();
    for (JavaClass found :
        new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("dev.tarn.sql")) {
      Class<?> type = Class.forName(found.getName(), false, Grammar.class.getClassLoader());
      if (Statement.class.isAssignableFrom(type)
          && !type.isInterface()
          && !kinds.reached.containsKey(type)) {
        missing.add(type.getName());
      }
      List<Integer> lines = lambdaLines(type);
      List<String> reaching = kinds.samplesReachingLambdasOf(type);
      if (reaching.size() < lines.size() && !NOT_GRAMMAR.contains(type.getSimpleName())) {
        missing.add(
            "%s makes statements at lines %s, of which rows reach only %s"
                .formatted(type.getSimpleName(), lines, reaching));
      }
    }
    return missing;
  }

  private List<String> samplesReachingLambdasOf(Class<?> parser) {
    return reached.entrySet().stream()
        .filter(kind -> kind.getKey().getName().startsWith(parser.getName() + "$$Lambda"))
        .map(Map.Entry::getValue)
        .toList();
  }

  /** Follows what a parsed statement holds, the values that its lambdas captured too. */
  private void visit(@Nullable Object part, String sql) throws IllegalAccessException {
    if (part instanceof Collection<?> parts) {
      for (Object each : parts) {
        visit(each, sql);
      }
    } else if (part != null
        && part.getClass().getName().startsWith("dev.tarn.sql.")
        && seen.add(part)) {
      reached.putIfAbsent(part.getClass(), sql);
      for (Field field : part.getClass().getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          field.setAccessible(true);
          visit(field.get(part), sql);
        }
      }
    }
  }

  /** Where a class that reads tokens makes a lambda for a context, while it has none itself. */
  private static List<Integer> lambdaLines(Class<?> type) throws IOException {
    byte[] code;
    try (InputStream in = type.getResourceAsStream("/" + Type.getInternalName(type) + ".class")) {
      code = in.readAllBytes();
    }
    List<Integer> lines = new ArrayList<>();
    if (new String(code, StandardCharsets.ISO_8859_1)
        .contains(Type.getInternalName(Tokens.class))) {
      new ClassReader(code)
          .accept(
              new ClassVisitor(Opcodes.ASM9) {
                @Override
                public @Nullable MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] thrown) {
                  return takesContext(Type.getMethodType(descriptor))
                      ? null
                      : new LambdaFinder(lines);
                }
              },
              0);
    }
    return lines;
  }

  private static boolean takesContext(Type method) {
    return Arrays.stream(method.getArgumentTypes()).anyMatch(CONTEXTS::contains);
  }

  private static final class LambdaFinder extends MethodVisitor {
    private final List<Integer> lines;
    private int line;

    LambdaFinder(List<Integer> lines) {
      super(Opcodes.ASM9);
      this.lines = lines;
    }

    @Override
    public void visitLineNumber(int number, Label start) {
      line = number;
    }

    @Override
    public void visitInvokeDynamicInsn(
        String name, String descriptor, Handle factory, Object... arguments) {
      if (factory.getName().equals("metafactory")
          && Arrays.stream(((Type) arguments[2]).getArgumentTypes())
              .limit(1)
              .anyMatch(CONTEXTS::contains)) {
        lines.add(line);
      }
    }
  }
}
