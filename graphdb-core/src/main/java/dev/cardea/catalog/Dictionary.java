package dev.cardea.catalog;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Ints;
import dev.cardea.LimitException;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Numbers for the names of one name space, from 1. A new name gets its number outside any transaction, so first uses
 * never conflict, and the next commit stores it. Safe for many threads.
 */
public final class Dictionary {
    /** The number of a name that nothing has used. No row holds it. */
    public static final int UNKNOWN = -1;

    public static final int MAX_NAME_CHARS = 10_000;
    public static final int MAX_NAMES = 1_000_000;

    private final Map<String, Integer> numbers = new ConcurrentHashMap<>();
    private volatile @Nullable String[] names = new String[16];
    private volatile int last;
    private int lastStored;

    public int find(@Nullable String name) {
        Integer number = name == null ? null : numbers.get(name);
        return number == null ? UNKNOWN : number;
    }

    /** The distinct numbers of some names, {@link #UNKNOWN} perhaps among them. */
    public int[] findAll(@Nullable String[] wanted) {
        int[] found = new int[wanted.length];
        int count = 0;
        for (String name : wanted) {
            int number = find(name);
            if (!Ints.contains(found, number)) {
                found[count++] = number;
            }
        }
        return count == found.length ? found : Arrays.copyOf(found, count);
    }

    /** A name's number, for a query that may outlast the name's first use. */
    public final class Ref {
        private final @Nullable String name;
        private int number = UNKNOWN;

        private Ref(@Nullable String name) {
            this.name = name;
        }

        public int number() {
            if (number == UNKNOWN) {
                number = find(name);
            }
            return number;
        }
    }

    public Ref ref(@Nullable String name) {
        return new Ref(name);
    }

    public int intern(String name) {
        int number = find(name);
        return number == UNKNOWN ? add(name) : number;
    }

    public String name(int number) {
        return requireNonNull(names[number]);
    }

    /** Null if the name has been dropped, or a rename has taken it for another number. */
    public @Nullable String nameIfAny(int number) {
        return names[number];
    }

    /** The highest number given out. */
    public int last() {
        return last;
    }

    /** The highest number that the store has. For the committer alone. */
    public int lastStored() {
        return lastStored;
    }

    public void markStored(int number) {
        lastStored = number;
    }

    /** Takes in a name that the store has. */
    public void load(int number, String name) {
        put(number, name);
        lastStored = last;
    }

    /** A copy in which a number has another name, or none. No row may use the new name's old number. */
    public synchronized Dictionary renamed(int number, @Nullable String newName) {
        Dictionary copy = copy();
        copy.numbers.remove(name(number));
        copy.names[number] = null;
        if (newName != null) {
            requireShort(newName);
            Optional.ofNullable(copy.numbers.get(newName)).ifPresent(old -> copy.names[old] = null);
            copy.put(number, newName);
        }
        return copy;
    }

    /** A copy, with nothing stored yet. */
    synchronized Dictionary copy() {
        Dictionary copy = new Dictionary();
        copy.numbers.putAll(numbers);
        copy.names = names.clone();
        copy.last = last;
        return copy;
    }

    private synchronized int add(String name) {
        if (!numbers.containsKey(name)) {
            requireShort(name);
            if (last >= MAX_NAMES) {
                throw new LimitException("A graph may have at most " + MAX_NAMES + " keys, and as many labels");
            }
            put(last + 1, name);
        }
        return find(name);
    }

    private synchronized void put(int number, String name) {
        @Nullable String[] grown = number < names.length ? names : Arrays.copyOf(names, number * 2);
        grown[number] = name;
        names = grown;
        last = Math.max(last, number);
        numbers.put(name, number);
    }

    private static void requireShort(String name) {
        if (name.length() > MAX_NAME_CHARS) {
            throw new LimitException("A key or label may have at most " + MAX_NAME_CHARS + " characters");
        }
    }
}
