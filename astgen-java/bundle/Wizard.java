package astgen.bundle;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.eclipse.core.runtime.CoreException;
import org.eclipse.core.runtime.NullProgressMonitor;
import org.eclipse.jdt.ls.core.internal.ChangeUtil;
import org.eclipse.ltk.core.refactoring.Change;
import org.eclipse.ltk.core.refactoring.Refactoring;
import org.eclipse.ltk.core.refactoring.RefactoringStatus;
import org.eclipse.ltk.core.refactoring.RefactoringStatusEntry;
import org.eclipse.ltk.core.refactoring.participants.ProcessorBasedRefactoring;
import org.eclipse.ltk.core.refactoring.participants.RefactoringProcessor;

/** Takes a refactoring through the steps of Eclipse's dialog, for a user who heeds every error. */
final class Wizard {
    private final Refactoring refactoring;
    private final List<String> remarks = new ArrayList<>();

    private Wizard(Refactoring refactoring) {
        this.refactoring = refactoring;
    }

    /** Checks the initial conditions, after which the refactoring takes its settings. */
    static Wizard open(Refactoring refactoring) throws CoreException, Stop {
        Wizard wizard = new Wizard(refactoring);
        wizard.heed(refactoring.checkInitialConditions(new NullProgressMonitor()));
        return wizard;
    }

    static Wizard open(RefactoringProcessor processor) throws CoreException, Stop {
        return open(new ProcessorBasedRefactoring(processor));
    }

    void heed(RefactoringStatus status) throws Stop {
        if (status.hasError()) {
            throw Stop.refused(status.getEntryWithHighestSeverity().getMessage());
        }
        for (RefactoringStatusEntry entry : status.getEntries()) {
            remarks.add(entry.getMessage());
        }
    }

    /** Checks the final conditions and gives the edit, which is not applied. */
    Map<String, Object> finish() throws CoreException, Stop {
        heed(refactoring.checkFinalConditions(new NullProgressMonitor()));
        Change change = refactoring.createChange(new NullProgressMonitor());
        try {
            Object edit = ChangeUtil.convertToWorkspaceEdit(change);
            return Map.of("applied", Map.of("edit", edit, "remarks", remarks));
        } finally {
            if (change != null) {
                change.dispose();
            }
        }
    }
}
