<?xml version="1.0" encoding="UTF-8"?>
<plugin>
  <extension point="org.eclipse.jdt.ls.core.delegateCommandHandler">
    <delegateCommandHandler class="astgen.bundle.Commands">
      <command id="astgen.prepare"/>
      <command id="astgen.refactor"/>
      <command id="astgen.exportIndex"/>
    </delegateCommandHandler>
  </extension>
</plugin>
