package dev.cardea.loader.records;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.Maps;
import com.google.common.primitives.Longs;
import dev.cardea.attribute.Geoshape;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.ZonedDateTime;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The types whose values survive being written as text, under the names that CSV headers and GraphML keys give them. */
public enum TextType {
    STRING(String.class),
    BOOL(Boolean.class),
    BYTE(Byte.class),
    SHORT(Short.class),
    INT(Integer.class),
    LONG(Long.class),
    FLOAT(Float.class),
    DOUBLE(Double.class),
    BIGINT(BigInteger.class),
    BIGDECIMAL(BigDecimal.class),
    CHAR(Character.class),
    UUID(java.util.UUID.class),
    /** The type of Gremlin's {@code datetime()}, so that imported dates compare with it. */
    DATE(OffsetDateTime.class),
    JAVADATE(Date.class),
    INSTANT(Instant.class),
    ZONEDDATETIME(ZonedDateTime.class),
    LOCALDATETIME(LocalDateTime.class),
    LOCALDATE(LocalDate.class),
    LOCALTIME(LocalTime.class),
    TIME(OffsetTime.class),
    DURATION(Duration.class),
    PERIOD(Period.class),
    GEOSHAPE(Geoshape.class),
    BINARY(byte[].class);

    /** Parsing a big number takes time that grows with the square of its length. */
    public static final int MAX_DIGITS = 10_000;

    private static final Map<String, TextType> ALIASES =
            Map.of("boolean", BOOL, "integer", INT, "datetime", DATE, "point", GEOSHAPE);
    private static final Map<Class<?>, TextType> BY_CLASS = Maps.uniqueIndex(List.of(values()), type -> type.javaClass);
    private static final Map<String, TextType> BY_NAME = Maps.uniqueIndex(List.of(values()), TextType::toString);
    private static final Pattern LATITUDE = Pattern.compile("latitude\\s*:\\s*([^,}\\s]+)");
    private static final Pattern LONGITUDE = Pattern.compile("longitude\\s*:\\s*([^,}\\s]+)");

    private final Class<?> javaClass;

    TextType(Class<?> javaClass) {
        this.javaClass = javaClass;
    }

    public static @Nullable TextType named(String name) {
        String lowerCase = Ascii.toLowerCase(name);
        return ALIASES.getOrDefault(lowerCase, BY_NAME.get(lowerCase));
    }

    public static @Nullable TextType of(Class<?> javaClass) {
        return Geoshape.class.isAssignableFrom(javaClass) ? GEOSHAPE : BY_CLASS.get(javaClass);
    }

    public boolean isNumber() {
        return Number.class.isAssignableFrom(javaClass);
    }

    /** Whether spaces around a value, and the empty text, mean something. */
    public boolean isText() {
        return this == STRING || this == CHAR;
    }

    public String format(Object value) {
        if (value instanceof byte[] bytes) {
            return Base64.getEncoder().encodeToString(bytes);
        }
        return value instanceof Date date ? date.toInstant().toString() : value.toString();
    }

    /** @throws IllegalArgumentException with a message for the user, if the text is no such value */
    public Object parse(String text) {
        try {
            return switch (this) {
                case STRING -> text;
                case BOOL -> parseBool(text);
                case BYTE -> decimal(text).byteValueExact();
                case SHORT -> decimal(text).shortValueExact();
                case INT -> Math.toIntExact(whole(text));
                case LONG -> whole(text);
                case FLOAT -> finite(Float.valueOf(floating(text)), text);
                case DOUBLE -> finite(Double.valueOf(floating(text)), text);
                case BIGINT -> parseBigInteger(text);
                case BIGDECIMAL -> decimal(text);
                case CHAR -> parseChar(text);
                case UUID -> java.util.UUID.fromString(text);
                case DATE -> OffsetDateTime.parse(text);
                case JAVADATE -> Date.from(Instant.parse(text));
                case INSTANT -> Instant.parse(text);
                case ZONEDDATETIME -> ZonedDateTime.parse(text);
                case LOCALDATETIME -> LocalDateTime.parse(text);
                case LOCALDATE -> LocalDate.parse(text);
                case LOCALTIME -> LocalTime.parse(text);
                case TIME -> OffsetTime.parse(CharMatcher.anyOf("Z+-").matchesAnyOf(text) ? text : text + "Z");
                // Neo4j's one duration type also counts in years, months and weeks.
                case DURATION ->
                    text.contains("T") || CharMatcher.anyOf("YMW").matchesNoneOf(text)
                            ? Duration.parse(text)
                            : Period.parse(text);
                case PERIOD -> Period.parse(text);
                case GEOSHAPE ->
                    text.startsWith("{")
                            ? Geoshape.point(find(LATITUDE, text), find(LONGITUDE, text))
                            : Geoshape.fromWkt(text);
                case BINARY -> Base64.getDecoder().decode(text);
            };
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException malformed) {
            throw refusal(text, "");
        }
    }

    /** The failure that {@link #parse} reports, with advice after it. */
    public IllegalArgumentException refusal(String text, String advice) {
        return new IllegalArgumentException(BadInputException.quote(text) + " is not "
                + (this == INT || this == INSTANT ? "an " : "a ") + this + advice);
    }

    @Override
    public String toString() {
        return Ascii.toLowerCase(name());
    }

    private static boolean parseBool(String text) {
        boolean isTrue = Ascii.equalsIgnoreCase(text, "true") || text.equals("1");
        checkArgument(isTrue || Ascii.equalsIgnoreCase(text, "false") || text.equals("0"));
        return isTrue;
    }

    private static char parseChar(String text) {
        checkArgument(text.length() == 1);
        return text.charAt(0);
    }

    private static long whole(String text) {
        Long plain = Longs.tryParse(text);
        return plain != null ? plain : decimal(text).longValueExact();
    }

    private static BigDecimal decimal(String text) {
        checkArgument(text.length() <= MAX_DIGITS);
        return new BigDecimal(text);
    }

    private static BigInteger parseBigInteger(String text) {
        BigDecimal number = decimal(text);
        checkArgument(Math.abs((long) number.scale()) <= MAX_DIGITS);
        return number.toBigIntegerExact();
    }

    /** The text as Java reads it, without Java's own extras such as {@code 5d} and {@code 0x1p3}. */
    private static String floating(String text) {
        checkArgument(!text.isEmpty() && text.indexOf('x') < 0 && text.indexOf('X') < 0);
        if (text.charAt(text.length() - 1) <= '9') {
            return text;
        }
        return switch (Ascii.toLowerCase(text)) {
            case "nan" -> "NaN";
            case "inf", "+inf", "infinity", "+infinity" -> "Infinity";
            case "-inf", "-infinity" -> "-Infinity";
            default -> throw new IllegalArgumentException();
        };
    }

    private static Number finite(Number parsed, String text) {
        checkArgument(!Double.isInfinite(parsed.doubleValue()) || Character.isLetter(text.charAt(text.length() - 1)));
        return parsed;
    }

    private static double find(Pattern coordinate, String point) {
        Matcher matcher = coordinate.matcher(point);
        checkArgument(matcher.find());
        return Double.parseDouble(matcher.group(1));
    }
}
