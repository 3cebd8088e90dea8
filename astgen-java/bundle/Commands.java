package astgen.bundle;

import com.google.gson.Gson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.eclipse.core.runtime.Assert;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.IProgressMonitor;
import org.eclipse.jdt.core.ICompilationUnit;
import org.eclipse.jdt.ls.core.internal.IDelegateCommandHandler;

/** What astgen calls through {@code workspace/executeCommand}. */
public final class Commands implements IDelegateCommandHandler {
    /** Static, because jdtls may make a new handler for each command. */
    private static Project project;

    /** Called by jdtls. */
    public Commands() {}

    @Override
    public Object executeCommand(String command, List<Object> arguments, IProgressMonitor monitor)
            throws CoreException, IOException {
        return switch (command) {
            case "astgen.prepare" -> {
                project = Project.create();
                yield project.sourceFolder();
            }
            case "astgen.exportIndex" -> project.jdkIndex().export(Path.of((String) arguments.get(0)));
            default -> answer(new Gson().fromJson((String) arguments.get(0), Request.class));
        };
    }

    private static Map<String, Object> answer(Request request) {
        ICompilationUnit unit;
        try {
            unit = project.show(request.files()).get(request.file());
        } catch (CoreException error) {
            return Map.of("unsupported", "Eclipse cannot hold the program: " + error.getMessage());
        }
        return refactor(request, new Selection(unit, request.start(), request.end()));
    }

    private static Map<String, Object> refactor(Request request, Selection selection) {
        try {
            return Refactorings.carryOut(request, selection);
        } catch (Stop stop) {
            return stop.answer();
        } catch (NoSuchMethodError | NoSuchFieldError | NoClassDefFoundError error) {
            return Map.of("unsupported", "this version of jdtls lacks " + error.getMessage());
        } catch (CoreException | RuntimeException | AssertionError | StackOverflowError error) {
            return crash(error);
        }
    }

    private static Map<String, Object> crash(Throwable error) {
        while (error.getCause() != null) {
            error = error.getCause();
        }
        // All failed assertions have the same first frame, which would make them one cause.
        String site = Arrays.stream(error.getStackTrace())
                .filter(it -> it.getClassName().startsWith("org.eclipse."))
                .filter(it -> !it.getClassName().equals(Assert.class.getName()))
                .map(Commands::site)
                .findFirst()
                .orElse(null);
        String message = error.toString();
        return Map.of("crashed",
                site == null ? Map.of("message", message) : Map.of("message", message, "site", site));
    }

    private static String site(StackTraceElement frame) {
        String type = frame.getClassName();
        String folder = type.substring(0, type.lastIndexOf('.') + 1).replace('.', '/');
        return folder + frame.getFileName() + ":" + frame.getLineNumber();
    }
}
