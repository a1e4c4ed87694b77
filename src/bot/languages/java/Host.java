package roshambo_host;

import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;

/**
 * Plays a compiled Java bot over the line protocol, as the plan that {@code plan.rs} describes says.
 * Its argument is the plan's folder. Each match loads the bot's classes anew, so that no static
 * field lasts. It has no lambdas, since the first would take longer than all the rest of its start.
 */
public final class Host {
    private static final int SHAPE_MARK = 128;
    private static final int MATCH_OVER = 255;
    private static final int MINE = 0;
    private static final int THEIRS = 1;
    private static final InputStream INCOMING = new FileInputStream(FileDescriptor.in);
    private static final byte[] BUFFER = new byte[4096];
    private static final OutputStream OUTGOING = new FileOutputStream(FileDescriptor.out);
    private static final Map<String, List<List<String>>> PLAN = new HashMap<>();
    private static final Map<String, byte[]> CLASSES = new HashMap<>();
    private static final Map<String, List<String>> BEATS = new HashMap<>();
    private static final Properties PROPERTIES = System.getProperties();
    /** The answers that wait for those of the other matches. */
    private static final ByteArrayOutputStream HELD = new ByteArrayOutputStream();
    private static final Random SHUFFLER = new Random(0);
    /** The states of {@code Math.random} and of {@code Collections.shuffle}. */
    private static final AtomicLong[] STATES = new AtomicLong[2];
    private static int taken;
    private static int received;
    private static Path folder;
    private static SplittableRandom seeds = new SplittableRandom(0);

    private final SplittableRandom ownSeeds;
    private final long[] ownStates = new long[STATES.length];
    private final List<String> shapes;
    private final int length;
    private final boolean rearranges = PLAN.containsKey("rearranges");
    /** The reply for each answer so far. */
    private final Map<Object, byte[]> replies = new HashMap<>();
    /** Both sides' shapes, round after round. */
    private byte[] moves = new byte[2048];
    private int played;
    private Call[] learners = {};
    private Call chooser;

    private Host(String seed, List<String> line) {
        ownSeeds = new SplittableRandom(Long.parseLong(seed));
        shapes = line.subList(5, line.size());
        length = Integer.parseInt(line.get(4).equals("0") ? row("length").get(0) : line.get(4));
    }

    /** The compiler puts this into each {@code new Random()} of the bot's. */
    public static synchronized long nextSeed() {
        return seeds.nextLong();
    }

    public static void main(String[] arguments) throws IOException {
        folder = Path.of(arguments[0]);
        for (String line : Files.readAllLines(folder.resolve("plan"))) {
            List<String> row = List.of(line.split("\t"));
            PLAN.putIfAbsent(row.get(0), new ArrayList<>());
            PLAN.get(row.get(0)).add(row.subList(1, row.size()));
        }
        // The bot reads nothing, and prints to stderr.
        System.setIn(InputStream.nullInputStream());
        System.setOut(System.err);
        Host[] matches = {};
        while (true) {
            int first = nextByte();
            try {
                if (first >= SHAPE_MARK) {
                    playRound(matches, first);
                    continue;
                }
                String line = restOfLine(first);
                if (line.equals("again")) {
                    matches[0].answer();
                } else if (line.startsWith("beats ")) {
                    List<String> words = List.of(line.split(" "));
                    BEATS.put(words.get(1), words.subList(2, words.size()));
                } else if (line.startsWith("new ")) {
                    // Only a new host is rid of a thread that the last match left running.
                    if (matches.length > 0 && Thread.activeCount() > 1) {
                        break;
                    }
                    List<String> words = List.of(line.split(" "));
                    String[] given = words.get(1).split(",");
                    matches = new Host[given.length];
                    for (int at = 0; at < given.length; at++) {
                        matches[at] = new Host(given[at], words);
                        matches[at].start();
                    }
                }
            } catch (Exception | Error error) {
                report(error);
            }
        }
        Runtime.getRuntime().halt(0);
    }

    private static void playRound(Host[] matches, int first) throws ReflectiveOperationException, IOException {
        for (Host match : matches) {
            int mine = first;
            int theirs = nextByte();
            // After the last match this is the line's end.
            first = nextByte();
            if (mine != MATCH_OVER) {
                if (matches.length > 1) {
                    match.restoreChance();
                }
                match.learn(mine - SHAPE_MARK, theirs - SHAPE_MARK);
                match.answer();
            }
        }
    }

    /** The layers of Java's own buffers would take longer than a quick move does. */
    private static int nextByte() throws IOException {
        if (taken == received) {
            sendHeld();
            taken = 0;
            received = INCOMING.read(BUFFER, 0, BUFFER.length);
            if (received < 0) {
                Runtime.getRuntime().halt(0);
            }
        }
        return BUFFER[taken++] & 0xff;
    }

    private static String restOfLine(int first) throws IOException {
        var line = new ByteArrayOutputStream();
        for (int next = first; next != '\n'; next = nextByte()) {
            line.write(next);
        }
        return line.toString(StandardCharsets.UTF_8);
    }

    private static List<List<String>> rows(String key) {
        return PLAN.getOrDefault(key, List.of());
    }

    private static List<String> row(String key) {
        return rows(key).get(0);
    }

    private void start() throws ReflectiveOperationException, IOException {
        seed();
        load();
        say("loaded " + row("shown").get(0));
        answer();
    }

    /** Seeds the generators that Java keeps for itself. */
    private void seed() throws ReflectiveOperationException {
        seeds = ownSeeds;
        Class<?> math = Class.forName("java.lang.Math$RandomNumberGeneratorHolder");
        Random[] generators = {(Random) field(math, "randomNumberGenerator").get(null), SHUFFLER};
        field(Collections.class, "r").set(null, SHUFFLER);
        for (int at = 0; at < STATES.length; at++) {
            generators[at].setSeed(nextSeed());
            STATES[at] = (AtomicLong) field(Random.class, "seed").get(generators[at]);
        }
        ThreadLocalRandom.current();
        field(Thread.class, "threadLocalRandomSeed").setLong(Thread.currentThread(), nextSeed());
    }

    /** Sets those generators to where this match left them. */
    private void restoreChance() {
        seeds = ownSeeds;
        for (int at = 0; at < STATES.length; at++) {
            STATES[at].lazySet(ownStates[at]);
        }
    }

    private static Field field(Class<?> owner, String name) throws NoSuchFieldException {
        Field field = owner.getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    private void load() throws ReflectiveOperationException {
        System.setProperties((Properties) PROPERTIES.clone());
        ClassLoader loader = new Loader();
        Class<?> entry = Class.forName(row("entry").get(0), true, loader);
        if (PLAN.containsKey("adapter")) {
            adapt(entry, Class.forName(row("adapter").get(0), true, loader));
            return;
        }
        Object bot = PLAN.containsKey("make") ? make(entry, row("make")) : null;
        for (List<String> call : rows("start")) {
            callOf(entry, bot, call).invoke();
        }
        learners = new Call[rows("learn").size()];
        for (int at = 0; at < learners.length; at++) {
            learners[at] = callOf(entry, bot, rows("learn").get(at));
        }
        chooser = callOf(entry, bot, row("choose"));
    }

    private void adapt(Class<?> entry, Class<?> adapter) throws ReflectiveOperationException {
        Method adapt = method(adapter, "adapt", 1);
        Class<?> wanted = adapt.getParameterTypes()[0];
        if (wanted != Class.class && !wanted.isAssignableFrom(entry)) {
            throw new ClassCastException("the adapter takes a " + wanted.getSimpleName()
                    + ", which " + entry.getSimpleName() + " is not");
        }
        Object bot = wanted == Class.class ? entry : make(entry, PLAN.containsKey("make") ? row("make") : List.of());
        Object choose = adapt.invoke(make(adapter, List.of()), bot);
        if (!(choose instanceof BiFunction)) {
            throw new ClassCastException("the adapter's adapt(bot) gave no BiFunction");
        }
        Method apply = method(BiFunction.class, "apply", 2);
        chooser = new Call(apply, choose, List.of("my-moves", "their-moves"));
    }

    private Object make(Class<?> type, List<String> roles) throws ReflectiveOperationException {
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (constructor.getParameterCount() == roles.size()) {
                constructor.setAccessible(true);
                return new Call(constructor, null, roles).invoke();
            }
        }
        throw new InstantiationException(type.getSimpleName()
                + "'s constructor needs arguments, so the adapter should take its Class");
    }

    private Call callOf(Class<?> type, Object bot, List<String> call) throws NoSuchMethodException {
        return new Call(method(type, call.get(0), call.size() - 1), bot, call.subList(1, call.size()));
    }

    private static Method method(Class<?> type, String name, int count) throws NoSuchMethodException {
        List<Method> methods = new ArrayList<>();
        for (Class<?> owner = type; owner != null && owner != Object.class; owner = owner.getSuperclass()) {
            methods.addAll(Arrays.asList(owner.getDeclaredMethods()));
        }
        methods.addAll(Arrays.asList(type.getMethods()));
        for (Method method : methods) {
            if (method.getName().equals(name) && method.getParameterCount() == count && !method.isBridge()) {
                method.setAccessible(true);
                return method;
            }
        }
        throw new NoSuchMethodException(type.getSimpleName() + "." + name);
    }

    private void learn(int mine, int theirs) throws ReflectiveOperationException {
        if (moves.length == 2 * played) {
            moves = Arrays.copyOf(moves, 4 * played);
        }
        moves[2 * played + MINE] = (byte) mine;
        moves[2 * played + THEIRS] = (byte) theirs;
        played++;
        for (Call learner : learners) {
            learner.invoke();
        }
    }

    private void answer() throws ReflectiveOperationException {
        Object move = chooser.invoke();
        for (int at = 0; at < STATES.length; at++) {
            ownStates[at] = STATES[at].get();
        }
        Object key = move instanceof Character || move instanceof Integer ? move : String.valueOf(move);
        byte[] reply = replies.get(key);
        if (reply == null) {
            reply = asLine("move " + key);
            replies.put(key, reply);
        }
        HELD.write(reply, 0, reply.length);
    }

    /** Of the last round: 0 for a win, 1 for a loss and 2 for a draw. */
    private int outcome() {
        String my = shapes.get(moves[2 * (played - 1) + MINE]);
        String their = shapes.get(moves[2 * (played - 1) + THEIRS]);
        return BEATS.get(my).contains(their) ? 0 : BEATS.get(their).contains(my) ? 1 : 2;
    }

    /** One of the plan's literals, as the type that takes it. */
    private static Object value(String literal, Class<?> type) {
        String text = literal.substring(1);
        if (literal.equals("-") || literal.equals("#null")) {
            return Array.get(Array.newInstance(type, 1), 0);
        } else if (type.isArray()) {
            String[] items = text.split("\\+");
            Object array = Array.newInstance(type.getComponentType(), items.length);
            for (int at = 0; at < items.length; at++) {
                Array.set(array, at, value("'" + items[at], type.getComponentType()));
            }
            return array;
        } else if (type.isEnum()) {
            for (Object constant : type.getEnumConstants()) {
                if (((Enum<?>) constant).name().equals(text)) {
                    return constant;
                }
            }
        } else if (type == char.class || type == Character.class) {
            return text.isEmpty() ? '\0' : text.charAt(0);
        } else if (type == boolean.class || type == Boolean.class) {
            return Boolean.valueOf(text);
        } else if (type == double.class || type == Double.class) {
            return Double.valueOf(text);
        } else if (type == float.class) {
            return Float.valueOf(text);
        } else if (type == byte.class || type == short.class) {
            return Byte.valueOf(text);
        } else if (type == long.class || type == Long.class) {
            return Long.valueOf(text);
        } else if (type.isPrimitive() || type == Integer.class) {
            return Integer.valueOf(text);
        }
        // Many bots compare strings with `==`.
        return text.intern();
    }

    private static void say(String line) throws IOException {
        HELD.write(asLine(line));
        sendHeld();
    }

    private static void sendHeld() throws IOException {
        HELD.writeTo(OUTGOING);
        HELD.reset();
    }

    private static byte[] asLine(String text) {
        String brief = text.length() > 500 ? text.substring(0, 500) : text;
        return (brief.replace('\n', ' ') + "\n").getBytes(StandardCharsets.UTF_8);
    }

    /** Prints the trace without the host's own frames, and sums it up in a line. */
    private static void report(Throwable thrown) throws IOException {
        Throwable error = thrown;
        while (error.getCause() != null
                && (error instanceof InvocationTargetException || error instanceof ExceptionInInitializerError)) {
            error = error.getCause();
        }
        String message = error.getMessage() == null ? "" : ": " + error.getMessage();
        String text = error.getClass().getSimpleName() + message.substring(0, Math.min(message.length(), 300));
        System.err.println(text);
        List<String> places = new ArrayList<>();
        for (StackTraceElement frame : error.getStackTrace()) {
            if (Loader.NAME.equals(frame.getClassLoaderName()) && frame.getFileName() != null && places.size() < 10) {
                places.add(" (" + frame.getFileName() + ", line " + frame.getLineNumber() + ")");
                System.err.println("    at " + frame.getMethodName() + places.get(places.size() - 1));
            }
        }
        say((error instanceof OutOfMemoryError ? "memory " : "crash ") + text + (places.isEmpty() ? "" : places.get(0)));
    }

    /** A method or a constructor, with the role of each of its parameters. */
    private final class Call {
        private final Executable callee;
        private final Object receiver;
        private final Argument[] arguments;

        Call(Executable callee, Object receiver, List<String> roles) {
            this.callee = callee;
            this.receiver = receiver;
            arguments = new Argument[roles.size()];
            for (int at = 0; at < arguments.length; at++) {
                Class<?> type = callee.getParameterTypes()[at];
                arguments[at] = new Argument(roles.get(at), type, callee.getGenericParameterTypes()[at]);
            }
        }

        Object invoke() throws ReflectiveOperationException {
            Object[] values = new Object[arguments.length];
            for (int at = 0; at < values.length; at++) {
                values[at] = arguments[at].get();
            }
            Object result = callee instanceof Method
                    ? ((Method) callee).invoke(receiver, values)
                    : ((Constructor<?>) callee).newInstance(values);
            return result instanceof Enum && callee instanceof Method ? ((Enum<?>) result).name() : result;
        }
    }

    private final class Argument {
        private final String role;
        private final Class<?> type;
        /** The type of one move. */
        private final Class<?> item;
        private final int side;
        private final Object[] spelling = new Object[shapes.size()];
        private final StringBuilder letters = new StringBuilder();
        private List<Object> list;
        private Object array;
        /** How many moves the list or the array was last given with. */
        private int count;
        private Random random;

        Argument(String role, Class<?> type, Type generic) {
            this.role = role;
            this.type = type;
            Type within = generic instanceof ParameterizedType
                    ? ((ParameterizedType) generic).getActualTypeArguments()[0] : null;
            item = type.isArray() ? type.getComponentType() : within instanceof Class ? (Class<?>) within : type;
            side = role.startsWith("my") ? MINE : THEIRS;
        }

        Object get() {
            switch (role) {
                case "my-last":
                case "their-last":
                    return played == 0 ? value(row("first").get(0), type) : spelt(played - 1);
                case "my-moves":
                case "their-moves":
                    return type.isArray() ? array() : list();
                case "my-letters":
                case "their-letters":
                    while (letters.length() < played) {
                        letters.append(spelt(letters.length()));
                    }
                    return letters.toString();
                case "outcome":
                    return value(played == 0 ? row("first").get(0) : row("outcomes").get(outcome()), type);
                case "won":
                    return played > 0 && outcome() == 0;
                case "round-from-0":
                    return played;
                case "round-from-1":
                    return played + 1;
                case "length":
                    return length;
                case "random-number":
                    return Math.random();
                case "random-source":
                    random = random == null ? new Random(nextSeed()) : random;
                    return random;
                default:
                    return value(role, type);
            }
        }

        private Object spelt(int round) {
            int shape = moves[2 * round + side];
            if (spelling[shape] == null) {
                spelling[shape] = value(row("spelling").get(shape), item);
            }
            return spelling[shape];
        }

        /** One list serves the whole match, unless the bot changes its size or may rearrange it. */
        private List<Object> list() {
            if (list == null || list.size() != count || rearranges) {
                list = type.isAssignableFrom(ArrayList.class) ? new ArrayList<>() : new LinkedList<>();
            }
            for (count = list.size(); count < played; count++) {
                list.add(spelt(count));
            }
            return list;
        }

        private Object array() {
            Object longer = Array.newInstance(item, played);
            if (count > 0) {
                System.arraycopy(array, 0, longer, 0, count);
            }
            for (count = rearranges ? 0 : count; count < played; count++) {
                Array.set(longer, count, spelt(count));
            }
            array = longer;
            return array;
        }
    }

    private static final class Loader extends ClassLoader {
        static final String NAME = "bot";

        Loader() {
            super(NAME, Host.class.getClassLoader());
        }

        /** Looks among the bot's classes first, which spares a search of the class path. */
        @Override
        protected Class<?> loadClass(String name, boolean resolves) throws ClassNotFoundException {
            if (!CLASSES.containsKey(name)) {
                try {
                    Path file = folder.resolve("classes").resolve(name.replace('.', '/') + ".class");
                    CLASSES.put(name, Files.exists(file) ? Files.readAllBytes(file) : null);
                } catch (IOException error) {
                    throw new ClassNotFoundException(name, error);
                }
            }
            byte[] bytes = CLASSES.get(name);
            Class<?> known = bytes == null ? getParent().loadClass(name) : findLoadedClass(name);
            return known != null ? known : defineClass(name, bytes, 0, bytes.length);
        }
    }
}
