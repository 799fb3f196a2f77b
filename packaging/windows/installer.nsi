; Installs for one user. `build` defines VERSION, STAGE and OUTPUT.
Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
SetCompressorDictSize 32

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh

!define NAME "kNN Desktop"
!define RUNTIME "$INSTDIR\knn-runtime"
!define ICON "${RUNTIME}\knn-desktop.ico"
!define START "-I -m knn_desktop"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\knn-desktop"
!define FILE_TYPE "knnDesktop.Work"
!define CLASSES "Software\Classes"

Name "${NAME}"
OutFile "${OUTPUT}"
BrandingText "${NAME} ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation
VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName "${NAME}"
VIAddVersionKey /LANG=0 FileDescription "${NAME} Setup"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright ""

!define MUI_ICON "${STAGE}/knn-runtime/knn-desktop.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_FINISHPAGE_RUN "${RUNTIME}\pythonw.exe"
!define MUI_FINISHPAGE_RUN_PARAMETERS "${START}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(DataStays)"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
; Windows' own language chooses between these.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese

!macro Text name english chinese
    LangString ${name} ${LANG_ENGLISH} "${english}"
    LangString ${name} ${LANG_SIMPCHINESE} "${chinese}"
!macroend
!insertmacro Text OldWindows "${NAME} needs Windows 10 or newer." \
    "${NAME} 需要 Windows 10 或更新版本。"
!insertmacro Text StillRunning "${NAME} is running. Close it, then choose Retry." \
    "${NAME} 正在运行。请先关闭它，再选择“重试”。"
!insertmacro Text Preparing "Preparing for a quick start ..." "正在为快速启动做准备……"
!insertmacro Text SavedWork "${NAME} work" "${NAME} 工作文件"
!insertmacro Text DataStays \
    "${NAME} will be removed. Your saved work, taught drawings and settings will stay." \
    "即将卸载 ${NAME}。你保存的工作、教过的图形和设置都会保留。"

; Windows lets nobody write to a program that is running.
!macro WaitUntilClosed program
    ${DoWhile} ${FileExists} "${program}"
        ClearErrors
        FileOpen $0 "${program}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(StillRunning)" /SD IDCANCEL IDRETRY +2
        Abort
    ${Loop}
!macroend

; Removes only what the installer made, since the user may have chosen a folder that holds more.
!macro RemoveProgram
    !insertmacro WaitUntilClosed "${RUNTIME}\pythonw.exe"
    !insertmacro WaitUntilClosed "${RUNTIME}\python.exe"
    ${If} ${FileExists} "${RUNTIME}\user_path.py"
        !insertmacro UserPath remove
    ${EndIf}
    RMDir /r "${RUNTIME}"
    Delete "$INSTDIR\bin\knn-desktop.exe"
    RMDir "$INSTDIR\bin"
    Delete "$INSTDIR\Licences.txt"
    Delete "$INSTDIR\Uninstall.exe"
    RMDir "$INSTDIR"
!macroend

!macro Python arguments
    nsExec::Exec '"${RUNTIME}\python.exe" -I ${arguments}'
    Pop $0
!macroend

!macro UserPath action
    !insertmacro Python '"${RUNTIME}\user_path.py" ${action} "$INSTDIR\bin"'
!macroend

!macro TellWindows
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
    ${RefreshShellIcons}
!macroend

Function .onInit
    ${IfNot} ${AtLeastWin10}
        MessageBox MB_ICONSTOP "$(OldWindows)" /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

Section
    ; The earlier version goes first, also if it is in another folder.
    Push $INSTDIR
    ReadRegStr $1 HKCU "${UNINSTALL_KEY}" InstallLocation
    ${If} $1 != ""
        StrCpy $INSTDIR $1
    ${EndIf}
    !insertmacro RemoveProgram
    Pop $INSTDIR

    SetOutPath "$INSTDIR"
    File /r "${STAGE}/*"
    WriteUninstaller "$INSTDIR\Uninstall.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "${NAME}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "${ICON}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\Uninstall.exe"'
    WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
    SectionGetSize 0 $0
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize $0

    WriteRegStr HKCU "${CLASSES}\.knn" "" "${FILE_TYPE}"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}" "" "$(SavedWork)"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\DefaultIcon" "" "${ICON}"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\Application" ApplicationName "${NAME}"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\shell\open\command" "" \
        '"${RUNTIME}\pythonw.exe" ${START} open "%1"'

    ; A shortcut starts in $OUTDIR, and so does a file dialog.
    StrCpy $OUTDIR "$DOCUMENTS"
    CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${RUNTIME}\pythonw.exe" "${START}" "${ICON}"
    !insertmacro UserPath add
    !insertmacro TellWindows

    DetailPrint "$(Preparing)"
    !insertmacro Python '-m compileall -q -j 0 "${RUNTIME}\Lib"'
SectionEnd

Section Uninstall
    !insertmacro RemoveProgram
    Delete "$SMPROGRAMS\${NAME}.lnk"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
    DeleteRegKey HKCU "${CLASSES}\${FILE_TYPE}"
    ReadRegStr $0 HKCU "${CLASSES}\.knn" ""
    ${If} $0 == "${FILE_TYPE}"
        DeleteRegKey HKCU "${CLASSES}\.knn"
    ${EndIf}
    !insertmacro TellWindows
SectionEnd
