package dev.cardea.query;

import dev.cardea.codec.ValueType;
import org.jspecify.annotations.Nullable;

/**
 * Gremlin compares numbers after promoting them, which rounds: the int 16777217 equals the float 16777216. These bounds
 * hold every stored number that can compare as equal to an operand.
 */
record NumberBounds(Number least, Number most, boolean sharp) {
    private static final double EXACT_IN_FLOAT = 0x1p24;
    private static final double EXACT_IN_DOUBLE = 0x1p53;

    /** @param stored the key's declared type, if it has one */
    static NumberBounds around(Number operand, @Nullable ValueType stored) {
        double value = operand.doubleValue();
        if (isSharp(operand, value, stored)) {
            return new NumberBounds(operand, operand, true);
        }
        if (operand instanceof Double || operand instanceof Long) {
            return new NumberBounds(Math.nextDown(Math.nextDown(value)), Math.nextUp(Math.nextUp(value)), false);
        }
        return new NumberBounds(
                Math.nextDown(Math.nextDown((float) value)), Math.nextUp(Math.nextUp((float) value)), false);
    }

    /** Whether promotion changes nothing about how the operand compares with any stored number. */
    private static boolean isSharp(Number operand, double value, @Nullable ValueType stored) {
        boolean smallWhole = stored == ValueType.BYTE || stored == ValueType.SHORT || stored == ValueType.INTEGER;
        if (operand instanceof Double || operand instanceof Float) {
            boolean plain =
                    Math.abs(value) < EXACT_IN_FLOAT && value == Math.rint(value) && Double.compare(value, -0.0) != 0;
            return plain
                    || stored == ValueType.DOUBLE
                    || stored == ValueType.FLOAT
                    || (smallWhole && operand instanceof Double);
        }
        if (operand instanceof Integer
                || operand instanceof Long
                || operand instanceof Short
                || operand instanceof Byte) {
            return smallWhole
                    || stored == ValueType.LONG
                    || Math.abs(value) < (operand instanceof Long ? EXACT_IN_DOUBLE : EXACT_IN_FLOAT);
        }
        return false;
    }
}
