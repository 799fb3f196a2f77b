@echo off
rem run opens the window, "run test" runs the tests, and anything else goes to knn-desktop.
rem The first use makes a private environment in .venv and installs what is missing.
setlocal
set "python=%~dp0.venv\Scripts\python.exe"
set "starter=python"
py -3 -c "" >nul 2>nul
if %errorlevel% == 0 set "starter=py -3"
if exist "%~dp0.venv\Scripts\pip.exe" set starter="%python%"
%starter% "%~dp0packaging\environment.py" %1
if not %errorlevel% == 0 goto failed
if "%~1" == "test" goto test
"%python%" -P -m knn_desktop %*
exit /b %errorlevel%

:test
cd /d "%~dp0"
"%python%" -m pytest -q %2 %3 %4 %5 %6 %7 %8 %9
exit /b %errorlevel%

:failed
echo kNN Desktop could not be installed. It needs Python 3.11 or newer, and a connection. 1>&2
rem After a double click, this window would close before it could be read.
if "%~1" == "" pause
exit /b 1
