; Installs Tenzi Lab for one user, with no administrator's rights. /S is silent, and /D=FOLDER chooses the place.
; installers.py defines VERSION, APP (the frozen folder), ICON, LICENCE, REMOVALS and OUTPUT.

Unicode true
RequestExecutionLevel user
SetCompressor /SOLID lzma
ManifestDPIAware true

Name "Tenzi Lab"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Tenzi Lab"

!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\TenziLab"
!define FILE_TYPE "TenziLab.File"
!define ASSOCIATIONS_CHANGED "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"

InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

!include MUI2.nsh
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\tenzi-gui.exe"
!insertmacro MUI_PAGE_LICENSE "${LICENCE}"
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

Section
    ; An earlier version's libraries must not be left among the new ones.
    IfFileExists "$INSTDIR\tenzi-gui.exe" 0 +2
        ExecWait '"$INSTDIR\uninstall.exe" /S _?=$INSTDIR'

    SetOutPath "$INSTDIR"
    File /r "${APP}\*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\Tenzi Lab.lnk" "$INSTDIR\tenzi-gui.exe"

    WriteRegStr HKCU "Software\Classes\.tenzi" "" "${FILE_TYPE}"
    WriteRegStr HKCU "Software\Classes\${FILE_TYPE}" "" "Tenzi Lab lesson or run"
    WriteRegStr HKCU "Software\Classes\${FILE_TYPE}\DefaultIcon" "" "$INSTDIR\tenzi-gui.exe,0"
    WriteRegStr HKCU "Software\Classes\${FILE_TYPE}\shell\open\command" "" '"$INSTDIR\tenzi-gui.exe" "%1"'
    System::Call "${ASSOCIATIONS_CHANGED}"

    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "Tenzi Lab"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\tenzi-gui.exe"
    WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
    WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
SectionEnd

; It removes only what was installed, so the data folder and anything saved beside the app are left.
Section Uninstall
    !include "${REMOVALS}"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Tenzi Lab.lnk"
    DeleteRegKey HKCU "Software\Classes\.tenzi"
    DeleteRegKey HKCU "Software\Classes\${FILE_TYPE}"
    DeleteRegKey HKCU "${UNINSTALL_KEY}"
    System::Call "${ASSOCIATIONS_CHANGED}"
SectionEnd
