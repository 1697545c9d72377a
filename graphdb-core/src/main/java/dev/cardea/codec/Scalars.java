package dev.cardea.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cardea.attribute.Geoshape;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Date;
import java.util.UUID;

/** The content of the values that hold no other values. */
final class Scalars {
    private Scalars() {}

    static void write(ByteWriter out, ValueType type, Object value) {
        switch (type) {
            case INTEGER, LONG, BYTE, SHORT -> out.zigzag(((Number) value).longValue());
            case DOUBLE -> out.fixed(Double.doubleToRawLongBits((Double) value), 8);
            case FLOAT -> out.fixed(Float.floatToRawIntBits((Float) value), 4);
            case BOOLEAN -> out.put((Boolean) value ? 1 : 0);
            case CHARACTER -> out.varint((Character) value);
            case BIG_INTEGER -> out.sized(((BigInteger) value).toByteArray());
            case BIG_DECIMAL ->
                out.sized(((BigDecimal) value).unscaledValue().toByteArray()).zigzag(((BigDecimal) value).scale());
            case UUID ->
                out.fixed(((UUID) value).getMostSignificantBits(), 8)
                        .fixed(((UUID) value).getLeastSignificantBits(), 8);
            case DATE -> out.zigzag(((Date) value).getTime());
            case INSTANT -> writeInstant(out, (Instant) value);
            case DURATION -> out.zigzag(((Duration) value).toSeconds()).varint(((Duration) value).toNanosPart());
            case LOCAL_DATE -> out.zigzag(((LocalDate) value).toEpochDay());
            case LOCAL_TIME -> out.varint(((LocalTime) value).toNanoOfDay());
            case LOCAL_DATE_TIME -> writeLocal(out, (LocalDateTime) value);
            case OFFSET_DATE_TIME -> {
                OffsetDateTime time = (OffsetDateTime) value;
                writeLocal(out, time.toLocalDateTime());
                out.zigzag(time.getOffset().getTotalSeconds());
            }
            case ZONED_DATE_TIME -> {
                ZonedDateTime time = (ZonedDateTime) value;
                writeInstant(out, time.toInstant());
                out.sized(time.getZone().getId().getBytes(UTF_8));
            }
            case OFFSET_TIME -> {
                OffsetTime time = (OffsetTime) value;
                out.varint(time.toLocalTime().toNanoOfDay())
                        .zigzag(time.getOffset().getTotalSeconds());
            }
            case PERIOD -> out.sized(value.toString().getBytes(UTF_8));
            case SHAPE -> out.sized(((Geoshape) value).toBytes());
            default -> throw new IllegalArgumentException(type + " is not a scalar");
        }
    }

    static Object read(ByteReader in, ValueType type) {
        return switch (type) {
            case INTEGER -> (int) in.zigzag();
            case LONG -> in.zigzag();
            case BYTE -> (byte) in.zigzag();
            case SHORT -> (short) in.zigzag();
            case DOUBLE -> Double.longBitsToDouble(in.fixed(8));
            case FLOAT -> Float.intBitsToFloat((int) in.fixed(4));
            case BOOLEAN -> in.unsignedByte() != 0;
            case CHARACTER -> (char) in.varint();
            case BIG_INTEGER -> new BigInteger(in.sized());
            case BIG_DECIMAL -> new BigDecimal(new BigInteger(in.sized()), (int) in.zigzag());
            case UUID -> new UUID(in.fixed(8), in.fixed(8));
            case DATE -> new Date(in.zigzag());
            case INSTANT -> readInstant(in);
            case DURATION -> Duration.ofSeconds(in.zigzag(), in.varint());
            case LOCAL_DATE -> LocalDate.ofEpochDay(in.zigzag());
            case LOCAL_TIME -> LocalTime.ofNanoOfDay(in.varint());
            case LOCAL_DATE_TIME -> readLocal(in);
            case OFFSET_DATE_TIME -> OffsetDateTime.of(readLocal(in), readOffset(in));
            case ZONED_DATE_TIME -> readInstant(in).atZone(ZoneId.of(new String(in.sized(), UTF_8)));
            case OFFSET_TIME -> OffsetTime.of(LocalTime.ofNanoOfDay(in.varint()), readOffset(in));
            case PERIOD -> Period.parse(new String(in.sized(), UTF_8));
            case SHAPE -> Geoshape.fromBytes(in.sized());
            default -> throw new IllegalArgumentException(type + " is not a scalar");
        };
    }

    private static void writeInstant(ByteWriter out, Instant instant) {
        out.zigzag(instant.getEpochSecond()).varint(instant.getNano());
    }

    private static Instant readInstant(ByteReader in) {
        return Instant.ofEpochSecond(in.zigzag(), in.varint());
    }

    private static void writeLocal(ByteWriter out, LocalDateTime time) {
        writeInstant(out, time.toInstant(ZoneOffset.UTC));
    }

    private static LocalDateTime readLocal(ByteReader in) {
        return LocalDateTime.ofEpochSecond(in.zigzag(), in.count(), ZoneOffset.UTC);
    }

    private static ZoneOffset readOffset(ByteReader in) {
        return ZoneOffset.ofTotalSeconds((int) in.zigzag());
    }
}
