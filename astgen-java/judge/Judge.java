import com.sun.tools.javac.api.BasicJavacTask;
import com.sun.tools.javac.api.JavacTaskPool;
import com.sun.tools.javac.code.ClassFinder;
import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Symtab;
import com.sun.tools.javac.util.Context;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.Writer;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * Compiles and runs one program after another, all in memory. Its arguments are javac's options.
 *
 * <p>A message is a number of fields, and then each field after its length. A request has the path
 * and the text of each file. The reply starts with "rejected", "ran" or "unusual". For whatever a
 * shared JVM cannot judge as a JVM of its own would, this one ends or says "unusual", and astgen
 * turns to plain javac and java.
 */
final class Judge {
    private static final int MOST_OUTPUT_BYTES = 1 << 20;

    /** What javac remembers grows with each program, so it starts afresh after this many. */
    private static final int PROGRAMS_A_COMPILER = 500;

    private final StandardJavaFileManager jdk = ToolProvider.getSystemJavaCompiler()
            .getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
    private final Classes classes = new Classes(jdk);
    private final List<String> options;
    /** Keeps javac's symbols of the JDK, reading which is most of a small program's build. */
    private JavacTaskPool pool;
    private int programs;

    private Judge(List<String> options) throws IOException {
        this.options = options;
        jdk.setLocation(StandardLocation.CLASS_PATH, List.of());
    }

    public static void main(String[] options) throws IOException, InterruptedException {
        var requests = new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
        var replies = new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
        Judge judge = new Judge(List.of(options));
        try {
            send(replies, List.of());
            while (true) {
                send(replies, judge.execute(receive(requests)));
            }
        } catch (EOFException hungUp) {
            Runtime.getRuntime().halt(0);
        }
    }

    private static List<String> receive(DataInputStream requests) throws IOException {
        List<String> fields = new ArrayList<>();
        for (int left = requests.readInt(); left > 0; left--) {
            fields.add(new String(requests.readNBytes(requests.readInt()), StandardCharsets.UTF_8));
        }
        return fields;
    }

    private static void send(DataOutputStream replies, List<Object> fields) throws IOException {
        replies.writeInt(fields.size());
        for (Object field : fields) {
            byte[] bytes = field instanceof byte[] raw ? raw : field.toString().getBytes(StandardCharsets.UTF_8);
            replies.writeInt(bytes.length);
            replies.write(bytes);
        }
        replies.flush();
    }

    private List<Object> execute(List<String> files) throws InterruptedException {
        List<Source> sources = new ArrayList<>();
        for (int at = 0; at < files.size(); at += 2) {
            sources.add(new Source(files.get(at), files.get(at + 1)));
        }
        classes.startProgram(sources.get(0));
        var diagnostics = new DiagnosticCollector<JavaFileObject>();
        if (!compile(sources, diagnostics)) {
            return rejection(diagnostics);
        }
        // Twice, to tell whether it does the same each time.
        List<Object> reply = new ArrayList<>(List.of("ran"));
        return run(classes, reply) && run(classes, reply) ? reply : List.of("unusual");
    }

    private boolean compile(List<Source> sources, DiagnosticCollector<JavaFileObject> diagnostics) {
        if (programs++ % PROGRAMS_A_COMPILER == 0) {
            pool = new JavacTaskPool(1);
        }
        return pool.getTask(Writer.nullWriter(), classes, diagnostics, options, null, sources, task -> {
            // The task lets go of its context when it ends.
            Context context = ((BasicJavacTask) task).getContext();
            boolean isAccepted = task.call();
            forgetProgram(context);
            return isAccepted;
        });
    }

    /** The pool leaves a program's classes in their packages, where the next program would find them. */
    private static void forgetProgram(Context context) {
        Symtab symbols = Symtab.instance(context);
        List<Symbol.ClassSymbol> own = new ArrayList<>();
        for (Symbol.ClassSymbol it : symbols.getAllClasses()) {
            if (it.packge().modle == symbols.unnamedModule) {
                own.add(it);
            }
        }
        Set<Symbol.PackageSymbol> packages = new HashSet<>();
        for (Symbol.ClassSymbol it : own) {
            symbols.removeClass(symbols.unnamedModule, it.flatName());
            Symbol around = it.packge();
            while (around instanceof Symbol.PackageSymbol owner && owner != symbols.rootPackage) {
                packages.add(owner);
                around = owner.owner;
            }
        }
        for (Symbol.PackageSymbol it : packages) {
            it.members_field = null;
            it.flags_field &= ~Flags.EXISTS;
            it.completer = ClassFinder.instance(context).getCompleter();
        }
    }

    /** For each error: its key, its file, its line, its start and end in UTF-16, and its message. */
    private static List<Object> rejection(DiagnosticCollector<JavaFileObject> diagnostics) {
        List<Object> reply = new ArrayList<>(List.of("rejected"));
        for (var it : diagnostics.getDiagnostics()) {
            if (it.getKind() == Diagnostic.Kind.ERROR) {
                String path = it.getSource() instanceof Source source ? source.path : "";
                reply.addAll(List.of(it.getCode(), path, it.getLineNumber()));
                reply.addAll(List.of(it.getStartPosition(), it.getEndPosition(), it.getMessage(Locale.ROOT)));
            }
        }
        return reply;
    }

    /** Adds the exit status and the output to the reply, unless the program is unusual. */
    private static boolean run(Classes classes, List<Object> reply) throws InterruptedException {
        Output output = new Output();
        System.setIn(InputStream.nullInputStream());
        System.setOut(new PrintStream(output, true, StandardCharsets.UTF_8));
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
        Integer[] status = {null};
        ThreadGroup threads = new ThreadGroup("main");
        Thread main = new Thread(threads, () -> status[0] = callMain(classes), "main");
        main.start();
        main.join();
        if (threads.activeCount() > 0) {
            // They would print into the next program's output.
            Runtime.getRuntime().halt(1);
        }
        return status[0] != null && reply.addAll(List.of(status[0], output.toByteArray()));
    }

    /** The status that the launcher would give, or null if only the launcher can tell. */
    private static Integer callMain(Classes classes) {
        try {
            if (classes.main == null) {
                return 1;
            }
            Class<?> type = Class.forName(classes.main, false, classes.loader());
            List<Method> mains = Arrays.stream(type.getDeclaredMethods()).filter(it -> it.getName().equals("main")).toList();
            if (mains.isEmpty() && type.getSuperclass() == Object.class && type.getInterfaces().length == 0) {
                return 1;
            }
            Method main = type.getMethod("main", String[].class);
            if (!Modifier.isStatic(main.getModifiers()) || main.getReturnType() != void.class) {
                return null;
            }
            main.setAccessible(true);
            main.invoke(null, (Object) new String[0]);
            return 0;
        } catch (InvocationTargetException | ExceptionInInitializerError thrown) {
            return thrown.getCause() instanceof OutOfMemoryError ? null : 1;
        } catch (ReflectiveOperationException | LinkageError | SecurityException unusual) {
            return null;
        }
    }

    private static final class Output extends ByteArrayOutputStream {
        @Override
        public synchronized void write(byte[] bytes, int start, int length) {
            if (size() > MOST_OUTPUT_BYTES) {
                Runtime.getRuntime().halt(1);
            }
            super.write(bytes, start, length);
        }
    }

    private static final class Source extends SimpleJavaFileObject {
        private final String path;
        private final String text;

        Source(String path, String text) {
            super(URI.create("source:///Any.java"), Kind.SOURCE);
            this.path = path;
            this.text = text;
        }

        @Override
        public CharSequence getCharContent(boolean ignoresErrors) {
            return text;
        }

        @Override
        public String getName() {
            return path;
        }

        @Override
        public boolean isNameCompatible(String type, Kind kind) {
            return ("/" + path).endsWith("/" + type + kind.extension);
        }
    }

    /** The class files of the present program. A compiler that is used again keeps its file manager. */
    private static final class Classes extends ForwardingJavaFileManager<JavaFileManager> {
        private final Map<String, ByteArrayOutputStream> files = new HashMap<>();
        private Source root;
        /** The full name of the root's class Main, if it has one. */
        private String main;

        Classes(JavaFileManager jdk) {
            super(jdk);
        }

        void startProgram(Source root) {
            this.root = root;
            main = null;
            files.clear();
        }

        @Override
        public JavaFileObject getJavaFileForOutput(
                Location location, String name, JavaFileObject.Kind kind, FileObject source) {
            if (source == root && ("." + name).endsWith(".Main")) {
                main = name;
            }
            return new SimpleJavaFileObject(URI.create("class:///Any.class"), kind) {
                @Override
                public OutputStream openOutputStream() {
                    return files.computeIfAbsent(name, it -> new ByteArrayOutputStream());
                }
            };
        }

        /** A fresh one, so that each run starts with fresh static fields. */
        ClassLoader loader() {
            return new ClassLoader(ClassLoader.getPlatformClassLoader()) {
                @Override
                protected Class<?> findClass(String name) throws ClassNotFoundException {
                    ByteArrayOutputStream file = files.get(name);
                    if (file == null) {
                        throw new ClassNotFoundException(name);
                    }
                    return defineClass(name, file.toByteArray(), 0, file.size());
                }
            };
        }
    }
}
